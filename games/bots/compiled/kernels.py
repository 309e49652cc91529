"""The expert's compiled search. Importing this loads it from Numba's cache, or compiles it."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from random import Random

from numba import njit
from numba.extending import register_jitable

from games.bots.compiled.search import Effort, search
from games.bots.judge import engine_move
from games.bots.network import Desk, new_desk, shipped
from games.bots.table import Table, table_of
from games.engine import Move, Position, RandomDice, Rules, start

EFFORT = Effort(plans=6000, picks=6, trace=0.9, odds=0.7, doubt=1.5)

register_jitable(search)


def _sources_digest() -> str:
    games = Path(__file__).parents[2]
    files = sorted([*games.glob("bots/**/*.py"), *games.glob("engine/*.py")])
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def _compile(sources: str) -> Callable[[Table, Desk, int, Effort], Table]:
    # Numba's cache watches this file alone, but its key covers the closure, and so `sources`.
    def cached_search(table: Table, desk: Desk, key: int, effort: Effort) -> Table:
        assert sources
        return search(table, desk, key, effort)

    try:
        return njit(nogil=True, cache=True)(cached_search)
    except RuntimeError:  # there is no folder to cache it in
        return njit(nogil=True)(cached_search)


_search = _compile(_sources_digest())


def searched_move(position: Position, random: Random) -> Move:
    seats = len(position.hands)
    desk = new_desk(shipped(seats), seats)
    move = _search(table_of(position), desk, random.getrandbits(63), EFFORT)
    return engine_move(position, move.tolist())


searched_move(start(2, Rules(), RandomDice(Random(0))).position, Random(0))
