"""Reports, what moderators can do, and their admin."""
