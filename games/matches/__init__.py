"""Playing a match: the one way to change it, its clocks, its bots and its rows."""
