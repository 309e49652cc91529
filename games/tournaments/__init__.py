"""Tournaments and leagues. They hear of their matches, which know nothing of them."""
