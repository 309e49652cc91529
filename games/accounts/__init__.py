"""What barring or deleting an account does to everything that it is in."""
