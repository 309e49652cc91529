"""Finding players: by name, among friends, and by who is online."""
