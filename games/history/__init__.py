"""What finished matches add up to: ratings, statistics and exports."""
