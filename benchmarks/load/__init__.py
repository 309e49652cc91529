"""A light load generator for loopback, and ways to see what the load costs."""
