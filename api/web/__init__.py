"""Pages for people: the table, signing in, OAuth and the reference."""
