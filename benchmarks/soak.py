"""Steady play with watchers coming and going, then more clients than the server can take."""

import argparse
import asyncio
import itertools
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import psycopg
import uvloop

from benchmarks.load import tables, usage
from benchmarks.load.http import OVERLOADED, Connection, allow_connections
from devstack.service import Cluster

TABLES = 4
VISITORS = 40
FLOOD_CLIENTS = 4000
FLOOD_SECONDS = 20
MEMORY_GROWTH = 0.05
COUNT_GROWTH = 0.25  # Files and connections come and go with the visitors.

Reading = dict[str, float]


def reading(cluster: Cluster) -> Reading:
    with psycopg.connect(cluster.postgres.url()) as database:
        count = "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend'"
        [(connections,)] = database.execute(count).fetchall()
    return {
        "MB of web": usage.resident_megabytes(cluster.webs),
        "MB of workers": usage.resident_megabytes(cluster.workers),
        "threads": usage.threads(cluster.webs),
        "files": sum(process.num_fds() for process in usage.family(cluster.webs)),
        "database connections": connections,
    }


def growth(readings: Sequence[Reading]) -> Iterator[str]:
    """What is too much larger in the last reading than in the first."""
    for name, first in readings[0].items() if readings else ():
        allowed = MEMORY_GROWTH if name.startswith("MB") else COUNT_GROWTH
        if (last := readings[-1][name]) > first * (1 + allowed):
            yield f"{first:.0f} {name} grew to {last:.0f}"


def _show(reading: Reading) -> str:
    return ", ".join(f"{value:.0f} {name}" for name, value in reading.items())


async def soak(cluster: Cluster, minutes: int) -> list[str]:
    """Gives what was missed. A watcher who misses an event, or any error, raises."""
    port = cluster.webs[0].port
    tokens = await tables.sign_up(port, TABLES * tables.SEATS)
    tally, visits = tables.Tally(), itertools.count()
    readings, missed = [], []

    async def play(table: tables.Table) -> None:
        while True:
            await table(tally)
            await asyncio.sleep(3)

    async def visit() -> None:
        """Watch some match for a moment, then vanish without a goodbye."""
        while True:
            visitor = await Connection.open(port)
            for match in (await visitor.call("GET", "matches/?limit=1"))["results"]:
                visitor.stream(match["id"], lambda _: None)
                next(visits)
            await asyncio.sleep(random.uniform(0, 4))
            visitor.close()

    async with asyncio.TaskGroup() as group:
        load = [group.create_task(play(t)) for t in tables.tables(port, tokens, watched=True)]
        load += [group.create_task(visit()) for _ in range(VISITORS)]
        for minute in range(1, minutes + 1):
            before = len(tally.latencies)
            await asyncio.sleep(60)
            readings.append(reading(cluster))
            moves = len(tally.latencies)
            print(f"minute {minute}: {moves} moves, {_show(readings[-1])}", flush=True)
            if moves == before:
                missed.append(f"no move was taken in minute {minute}")
        for task in load:
            task.cancel()
    print(f"{next(visits)} watchers came and went")
    if tally.refusals:
        missed.append(f"{len(tally.refusals)} moves were refused")
    return [*missed, *growth(readings)]


async def flood(cluster: Cluster) -> list[str]:
    """Every client polls a heavy page as fast as it is answered, and honours Retry-After."""
    port = cluster.webs[0].port
    statuses: Counter[int] = Counter()
    refusals, readings, missed = [], [], []

    async def hammer() -> None:
        client = await Connection.open(port)
        try:
            while True:
                sent = time.perf_counter()
                status, _ = await client.send("GET", "/api/v1/matches/?limit=5")
                statuses[status] += 1
                if status in OVERLOADED:
                    refusals.append(1000 * (time.perf_counter() - sent))
                    await asyncio.sleep(1)
        finally:
            client.close()

    clients = asyncio.gather(*(hammer() for _ in range(FLOOD_CLIENTS)))
    for _ in range(4):
        before = statuses[200]
        await asyncio.sleep(FLOOD_SECONDS / 4)
        readings.append(reading(cluster))
        print(f"flood: {dict(statuses)}, {_show(readings[-1])}", flush=True)
        if statuses[200] == before:
            missed.append(f"nobody was served for {FLOOD_SECONDS / 4:.0f} s")
    clients.cancel()
    with suppress(asyncio.CancelledError):
        await clients
    if refusals:
        p50, p99 = (usage.percentile(refusals, percent) for percent in (50, 99))
        print(f"A refusal took {p50:.0f} ms at the median, {p99:.0f} ms at p99")
    else:
        print("No request was refused")
    if errors := statuses.keys() - {200, *OVERLOADED}:
        missed.append(f"some answers were {sorted(errors)}")
    # By the second reading, every client has connected.
    return [f"in the flood, {each}" for each in (*missed, *growth(readings[1:]))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=10)
    parser.add_argument("--no-flood", action="store_true", help="stop after the soak")
    options = parser.parse_args()
    allow_connections(FLOOD_CLIENTS)
    with tempfile.TemporaryDirectory() as name:
        cluster = Cluster(Path(name), processes_per_web=None, SUSHI_RATE_LIMITS="off")
        with cluster:
            missed = uvloop.run(soak(cluster, options.minutes))
            if not options.no_flood:
                missed += uvloop.run(flood(cluster))
            missed += [f"{each.log.stem} stopped" for each in cluster.service if not each.running]
    if missed:
        sys.exit("\n".join(f"Missed: {each}" for each in missed))
    print("Every check held.")


if __name__ == "__main__":
    main()
