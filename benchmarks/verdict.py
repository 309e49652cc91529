"""Holding figures to their targets. A benchmark that misses one still runs on, and exits with 1."""

import sys


class Verdict:
    def __init__(self) -> None:
        self._misses: list[str] = []

    def under(self, limit: float, figure: float, what: str) -> None:
        if figure >= limit:
            self._misses.append(f"MISSED: {what}: {figure:.4g} is not under {limit}")

    def give(self) -> None:
        if self._misses:
            sys.exit("\n".join(self._misses))
        print("Every target was met.")
