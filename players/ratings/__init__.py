"""The rating ledger and the leaderboard."""
