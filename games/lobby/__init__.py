"""Creating matches, and getting players into their seats."""
