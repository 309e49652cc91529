"""What seated players say to each other. It is no part of a match's events or record."""
