"""Matches and faults at the same time, until there have been enough of both."""

import logging
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count, islice
from random import Random
from threading import Event
from typing import NamedTuple

from benchmarks.faults import checks, table
from benchmarks.faults.client import Client
from benchmarks.faults.clocks import TURN_SECONDS, IdleTable, QuickTable
from benchmarks.faults.table import Played
from benchmarks.faults.targets import Kind, Target
from benchmarks.faults.tournaments import Club
from devstack.process import wait_for

logger = logging.getLogger(__name__)

# Few enough that ratings of one player often fall due together.
PLAYERS = 6
RECOVERY_SECONDS = 15
# A held row is one table's, and the other must not notice.
_QUICK_TABLES = 2
_OVERLAP_CHANCE = 0.25


class Plan(NamedTuple):
    matches: int
    faults: int
    seed: int
    tables: int = 8
    usual_fault: float = 3.0
    """The most seconds that a fault lasts, unless it is to outlast a turn."""


class Outcome(NamedTuple):
    matches: list[Played]
    faults: Counter[str]
    setbacks: Counter[str]
    time_outs: int
    """How often the idle table's clock ran out, as it should."""
    tournaments: int
    violations: list[str]


def run(target: Target, plan: Plan) -> Outcome:
    """The seed fixes the faults and the players' choices, not the dice or the timing."""
    client = Client(target.ports)
    accounts = [client.sign_up() for _ in range(PLAYERS)]
    quick = [
        QuickTable(client, target.ports, Random(f"{plan.seed} quick {n}"))
        for n in range(_QUICK_TABLES)
    ]
    idle = IdleTable(client)
    club = Club(client, Random(f"{plan.seed} club"))
    numbers, calm = count(), Event()
    matches: list[Played] = []
    time_outs: list[float] = []
    inflicted: Counter[str] = Counter()

    def keep_playing() -> None:
        while (number := next(numbers)) < plan.matches or not calm.is_set():
            matches.append(table.play(client, accounts, Random(f"{plan.seed} {number}")))

    def keep_hurrying(quick_table: QuickTable) -> None:
        while not calm.is_set():
            matches.append(quick_table.play(calm))

    def keep_idling() -> None:
        while not calm.is_set():
            time_outs.append(idle.time_out())
        time_outs.append(idle.time_out())

    def keep_competing() -> None:
        while not calm.is_set():
            matches.extend(club.hold_tournament(calm))

    with ThreadPoolExecutor(plan.tables + len(quick) + 2) as pool:
        tables = [pool.submit(keep_playing) for _ in range(plan.tables)]
        tables += [pool.submit(keep_hurrying, quick_table) for quick_table in quick]
        tables += [pool.submit(keep_idling), pool.submit(keep_competing)]
        try:
            violations = list(_inflict(target.kinds, plan, quick, inflicted))
        finally:
            calm.set()
    violations += [repr(error) for future in tables if (error := future.exception())]
    if time_outs and time_outs[-1] > RECOVERY_SECONDS:
        violations.append(f"after the faults, a clock took {time_outs[-1]:.0f} s to run out")
    violations += [f"{p.log.stem} stopped by itself" for p in target.processes if not p.running]
    accounts += [person for quick_table in quick for person in quick_table.people]
    accounts += club.people
    violations += checks.violations(client, target.env, accounts, matches)
    return Outcome(matches, inflicted, client.setbacks, len(time_outs), club.finished, violations)


def _inflict(
    kinds: Mapping[str, Kind], plan: Plan, quick: Sequence[QuickTable], inflicted: Counter[str]
) -> Iterator[str]:
    """Count each fault in `inflicted`, and tell of those that the service did not get over."""
    random = Random(plan.seed)
    names = list(islice(_deal(list(kinds), random), plan.faults))
    while names:
        time.sleep(random.uniform(0.5, 1) * plan.usual_fault)
        now = [names.pop()]
        apart = names and kinds[now[0]].involves.isdisjoint(kinds[names[-1]].involves)
        if apart and random.random() < _OVERLAP_CHANCE:
            now.append(names.pop())
        inflicted.update(now)
        seconds = random.uniform(0.1, 1) * plan.usual_fault
        if any(kinds[name].threatens_clocks and inflicted[name] % 2 for name in now):
            seconds += TURN_SECONDS  # The first of its kind, and every second one after it.
        logger.info("%s, for %.1f s; %d to go", " and ".join(now), seconds, len(names))
        with ExitStack() as broken:
            for name in now:
                broken.enter_context(kinds[name].inflict())
            time.sleep(seconds)
        if not _moves_resume(quick):
            yield f"no move was taken for {RECOVERY_SECONDS} s after: {' and '.join(now)}"


def _moves_resume(quick: Sequence[QuickTable]) -> bool:
    mended = time.monotonic()
    try:
        return wait_for(lambda: all(t.last_move_sent > mended for t in quick), RECOVERY_SECONDS)
    except TimeoutError:
        return False


def _deal(names: list[str], random: Random) -> Iterator[str]:
    """Every kind once, in a random order, again and again."""
    while True:
        yield from random.sample(names, len(names))
