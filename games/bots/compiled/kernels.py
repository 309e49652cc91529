"""The expert's compiled search. Importing this loads it from Numba's cache, or compiles it."""

import hashlib
from pathlib import Path
from random import Random
from typing import Any

from numba import njit
from numba.extending import register_jitable

from games.bots.compiled.search import Effort, search
from games.bots.judge import engine_move
from games.bots.network import Desk, new_desk, shipped
from games.bots.table import Table, table_of
from games.engine import Move, Position, RandomDice, Rules, start
from games.engine.position import DICE_PER_BELT

# A bigger table makes each plan dearer, and puts the seat's next turn further off.
EFFORTS = {
    seats: Effort(plans=60_000 // seats, picks=seats + 3, trace=0.9, odds=0.55, doubt=2.2)
    for seats in DICE_PER_BELT
}

register_jitable(search)


def _sources_digest() -> str:
    games = Path(__file__).parents[2]
    files = [games / f"bots/{name}.py" for name in ("table", "features", "network", "planner")]
    files += sorted([*games.glob("bots/compiled/*.py"), *games.glob("engine/*.py")])
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def _compile(sources: str) -> Any:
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
    move = _search(table_of(position), desk, random.getrandbits(63), EFFORTS[seats])
    return engine_move(position, move.tolist())


searched_move(start(2, Rules(), RandomDice(Random(0))).position, Random(0))
