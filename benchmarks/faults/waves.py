"""Which faults come together, and for how long."""

from collections import Counter
from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from benchmarks.faults.clocks import TURN_SECONDS
from benchmarks.faults.targets import Kind

_SECONDS = (0.5, 1.5)
_MOST_AT_ONCE = (1, 3, 3, 4)
_OUTLASTS_A_TURN_ONE_IN = 4


class Wave(NamedTuple):
    names: list[str]
    seconds: float

    def __str__(self) -> str:
        return f"{' and '.join(self.names)}, for {self.seconds:.1f} s"


def waves(kinds: Mapping[str, Kind], random: Random) -> Iterator[Wave]:
    """Without end. Every kind comes once in the first round, and by its weight in later ones."""
    dealt: Counter[str] = Counter()
    deck = list(kinds)
    while True:
        random.shuffle(deck)
        while deck:
            names = _draw(deck, kinds, random.choice(_MOST_AT_ONCE))
            dealt.update(names)
            long = any(
                kinds[name].threatens_clocks and dealt[name] % _OUTLASTS_A_TURN_ONE_IN == 1
                for name in names
            )
            yield Wave(names, random.uniform(*_SECONDS) + (TURN_SECONDS if long else 0))
        deck = [name for name, kind in kinds.items() for _ in range(kind.weight)]


def _draw(deck: list[str], kinds: Mapping[str, Kind], most: int) -> list[str]:
    """Take out the first few that have no server in common."""
    names: list[str] = []
    involved: set[str] = set()
    for name in list(deck):
        if len(names) < most and involved.isdisjoint(kinds[name].involves):
            deck.remove(name)
            names.append(name)
            involved |= kinds[name].involves
    return names
