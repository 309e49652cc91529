"""Copying an embedded database, to a file or into PostgreSQL."""
