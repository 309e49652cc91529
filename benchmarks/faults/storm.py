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
from benchmarks.faults.faults import Fault
from benchmarks.faults.table import Played
from devstack.service import Web

logger = logging.getLogger(__name__)

# Few enough that ratings of one player often fall due together.
PLAYERS = 6
_OVERLAP_CHANCE = 0.25


class Plan(NamedTuple):
    matches: int
    faults: int
    seed: int
    tables: int = 8
    longest_fault: float = 3.0


class Outcome(NamedTuple):
    matches: list[Played]
    faults: Counter[str]
    setbacks: Counter[str]
    violations: list[str]


def run(
    webs: Sequence[Web], env: Mapping[str, str], faults: Mapping[str, Fault], plan: Plan
) -> Outcome:
    """The seed fixes the faults and the players' choices, not the dice or the timing."""
    client = Client([web.port for web in webs])
    accounts = [client.sign_up() for _ in range(PLAYERS)]
    numbers, calm = count(), Event()
    matches: list[Played] = []

    def keep_playing() -> None:
        while (number := next(numbers)) < plan.matches or not calm.is_set():
            matches.append(table.play(client, accounts, Random(f"{plan.seed} {number}")))

    with ThreadPoolExecutor(plan.tables) as pool:
        tables = [pool.submit(keep_playing) for _ in range(plan.tables)]
        try:
            inflicted = _inflict(faults, plan)
        finally:
            calm.set()
    failures = [repr(error) for future in tables if (error := future.exception())]
    violations = [*failures, *checks.violations(client, env, accounts, matches)]
    return Outcome(matches, inflicted, client.setbacks, violations)


def _inflict(faults: Mapping[str, Fault], plan: Plan) -> Counter[str]:
    random = Random(plan.seed)
    names = list(islice(_deal(list(faults), random), plan.faults))
    inflicted = Counter(names)
    while names:
        time.sleep(random.uniform(0.5, 1) * plan.longest_fault)
        with ExitStack() as broken:
            logger.info("%d faults to go", len(names))
            name = names.pop()
            broken.enter_context(faults[name]())
            # A second fault joins some, if it strikes another server: the name's last word.
            elsewhere = names and names[-1].split()[-1] != name.split()[-1]
            if elsewhere and random.random() < _OVERLAP_CHANCE:
                broken.enter_context(faults[names.pop()]())
            time.sleep(random.uniform(0.1, 1) * plan.longest_fault)
    return inflicted


def _deal(names: list[str], random: Random) -> Iterator[str]:
    """Every kind once, in a random order, again and again."""
    while True:
        yield from random.sample(names, len(names))
