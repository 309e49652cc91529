"""The players of the bot benchmarks, each with a stopwatch.

`medium` and `hard` run on the compiled planner here, which makes the same moves many times faster.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from time import process_time

from numba import njit

from benchmarks.monte_carlo import monte_carlo_move
from games.arena.match import Contender, Played, play_match
from games.bots import planner
from games.bots.compiled.kernels import searched_move
from games.bots.house import choose_move
from games.bots.judge import Plan
from games.bots.learned import hard_move, medium_move
from games.engine import Move, Position, Rules
from games.snapshot import Person, Snapshot

compiled_plan: Plan = njit(planner.plan)

PLAYERS: dict[str, Callable[[Position, Random], Move]] = {
    "random": partial(choose_move, "random"),
    "easy": partial(choose_move, "easy"),
    "medium": partial(medium_move, plan=compiled_plan),
    "hard": lambda position, _: hard_move(position, compiled_plan),
    "expert": searched_move,
    "monte-carlo": monte_carlo_move,
}

move_seconds: dict[tuple[str, int], list[float]] = defaultdict(list)
"""The CPU time of every move so far, by player and seat count."""


def matches(names: Sequence[str], count: int, seed: int, rules: Rules) -> Iterator[Played]:
    contenders = [
        Contender(Person(index, name, "house", 0), partial(_timed, name))
        for index, name in enumerate(names)
    ]
    return (play_match(contenders, rules, seed, number) for number in range(count))


def _timed(name: str, match: Snapshot, random: Random) -> Move:
    assert match.position is not None
    started = process_time()
    move = PLAYERS[name](match.position, random)
    move_seconds[name, len(match.chairs)].append(process_time() - started)
    return move
