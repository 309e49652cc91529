"""Waiting for matches to change, in the event loop."""
