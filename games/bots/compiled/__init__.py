"""The parts that need Numba: the expert's search, and self-play. Slow to import."""
