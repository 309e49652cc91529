"""Turns rows into snapshots and back. Nothing else reads or writes a position."""
