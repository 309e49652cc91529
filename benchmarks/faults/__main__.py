"""The fault harness. docs/reliability.md describes its parts."""

import logging
import shutil
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.faults import faults, outages, storm, targets
from benchmarks.faults.client import Client
from devstack.service import Cluster

CATCH_UP_SECONDS = 10
PROMPT_SECONDS = 1


def cluster_storm(folder: Path, options: Namespace) -> Iterator[str]:
    plan = storm.Plan(options.matches, options.faults, options.seed)
    with targets.clustered(folder) as target:
        yield from _tell(storm.run(target, plan))


def embedded_storm(folder: Path, options: Namespace) -> Iterator[str]:
    plan = storm.Plan(options.matches // 5, options.faults // 5, options.seed)
    with targets.embedded(folder) as target:
        yield from _tell(storm.run(target, plan))


def timed_outages(folder: Path, options: Namespace) -> Iterator[str]:
    with Cluster(folder, webs=2, SUSHI_RATE_LIMITS="off") as cluster:
        pair = outages.Pair(Client([web.port for web in cluster.webs]))
        print(f"  all well: moves {_spread(pair.move_for(5)[1])}")
        for name, fault in faults.redis_faults(cluster.redis).items():
            for seconds in (3, options.long_outage) if name != "empty Redis" else (0.1,):
                moves, catch_up = outages.without_redis(pair, fault, seconds)
                print(
                    f"  {name}, {seconds} s: moves {_spread(moves)}; caught up in {catch_up:.1f} s"
                )
                if catch_up > CATCH_UP_SECONDS or max(moves) > PROMPT_SECONDS:
                    yield f"{name}, {seconds} s: too slow"
        crash = partial(faults.down, cluster.postgres, cluster.postgres.crash)
        for seconds in (3, options.long_outage):
            answers, times, recovery = outages.without_database(pair, crash, seconds)
            print(
                f"  crash PostgreSQL, {seconds} s: {len(answers)} refusals {_spread(times)};"
                f" recovered in {recovery:.1f} s"
            )
            if any(answer.status != 503 or not answer.retry_after for answer in answers):
                yield "with PostgreSQL away, an answer was not 503 with Retry-After"


PARTS = {"cluster": cluster_storm, "outages": timed_outages, "embedded": embedded_storm}


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.faults")
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--matches", type=int, default=200, help="at least; embedded, a fifth")
    parser.add_argument("--faults", type=int, default=76, help="embedded, a fifth")
    parser.add_argument("--long-outage", type=int, default=45, metavar="SECONDS")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if sys.stderr.isatty():
        logging.basicConfig(level=logging.INFO, format="  %(message)s")
    folder = Path(tempfile.mkdtemp(prefix="sushi-roll-faults-"))
    violations = []
    for name in [options.only] if options.only else PARTS:
        print(name, flush=True)
        for violation in PARTS[name](folder / name, options):
            violations.append(violation)
            print(f"  VIOLATED: {violation}")
    if violations:
        sys.exit(f"Violations: {len(violations)}. The logs are in {folder}.")
    shutil.rmtree(folder)
    print("Every check held.")


def _tell(outcome: storm.Outcome) -> list[str]:
    moves = sum(len(played.acknowledged) for played in outcome.matches)
    events = sum(len(played.heard) for played in outcome.matches)
    print(f"  {len(outcome.matches)} matches, {moves} moves acknowledged, {events} events streamed")
    print(f"  {outcome.faults.total()} faults: {_counts(outcome.faults)}")
    print(f"  {outcome.time_outs} turns that were left to the clock ran out")
    print(f"  {outcome.tournaments} tournaments were played to the end")
    print(f"  retries: {_counts(outcome.setbacks)}")
    return outcome.violations


def _counts(counts: Counter[str]) -> str:
    return ", ".join(f"{name} ({number})" for name, number in sorted(counts.items()))


def _spread(seconds: list[float]) -> str:
    return f"p50 {median(seconds) * 1000:.0f} ms, slowest {max(seconds) * 1000:.0f} ms"


if __name__ == "__main__":
    main()
