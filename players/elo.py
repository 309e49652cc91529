"""The Elo formula for tables of any size."""

from collections.abc import Sequence
from typing import NamedTuple

START_RATING = 1500.0
PROVISIONAL_MATCHES = 20
PROVISIONAL_K = 40
SETTLED_K = 20


class Placing(NamedTuple):
    rating: float
    place: int


def rating_change(mine: Placing, opponents: Sequence[Placing], rated_matches: int) -> float:
    """The change for a player who had played `rated_matches` before this one."""
    k = PROVISIONAL_K if rated_matches < PROVISIONAL_MATCHES else SETTLED_K
    surprise = sum(_outcome(mine, theirs) - _expected(mine, theirs) for theirs in opponents)
    return k / len(opponents) * surprise


def _outcome(mine: Placing, theirs: Placing) -> float:
    return 0.5 if mine.place == theirs.place else float(mine.place < theirs.place)


def _expected(mine: Placing, theirs: Placing) -> float:
    return 1 / (1 + 10 ** ((theirs.rating - mine.rating) / 400))
