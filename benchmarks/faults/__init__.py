"""Plays matches while breaking the servers, then checks that nothing was lost."""
