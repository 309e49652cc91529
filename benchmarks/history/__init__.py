"""Whether anything slows down as history grows: `python -m benchmarks.history`."""
