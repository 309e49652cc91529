"""What the house bots make of matches and positions."""
