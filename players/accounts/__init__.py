"""Signing up and in, tokens, and applications."""
