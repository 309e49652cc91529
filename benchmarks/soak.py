"""Steady play with watchers coming and going, then more clients than the server can take."""

import argparse
import asyncio
import itertools
import random
import tempfile
import time
from collections import Counter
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


def reading(cluster: Cluster) -> str:
    web = usage.family(cluster.webs)
    with psycopg.connect(cluster.postgres.url()) as database:
        count = "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend'"
        [(connections,)] = database.execute(count).fetchall()
    return (
        f"web {usage.resident_megabytes(cluster.webs):.1f} MB,"
        f" workers {usage.resident_megabytes(cluster.workers):.1f} MB,"
        f" {usage.threads(cluster.webs)} threads, {sum(p.num_fds() for p in web)} files,"
        f" {connections} database connections"
    )


async def soak(cluster: Cluster, minutes: int) -> None:
    port = cluster.webs[0].port
    tokens = await tables.sign_up(port, TABLES * tables.SEATS)
    tally, visits = tables.Tally(), itertools.count()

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
            await asyncio.sleep(60)
            print(f"minute {minute}: {len(tally.latencies)} moves, {reading(cluster)}", flush=True)
        for task in load:
            task.cancel()
    print(f"{next(visits)} watchers came and went")


async def flood(cluster: Cluster) -> None:
    """Every client polls a heavy page as fast as it is answered, and honours Retry-After."""
    port = cluster.webs[0].port
    statuses: Counter[int] = Counter()
    refusals = []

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
        await asyncio.sleep(FLOOD_SECONDS / 4)
        print(f"flood: {dict(statuses)}, {reading(cluster)}", flush=True)
    clients.cancel()
    with suppress(asyncio.CancelledError):
        await clients
    if not refusals:
        print("No request was refused")
        return
    p50, p99 = (usage.percentile(refusals, percent) for percent in (50, 99))
    print(f"A refusal took {p50:.0f} ms at the median, {p99:.0f} ms at p99")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=10)
    parser.add_argument("--no-flood", action="store_true", help="stop after the soak")
    options = parser.parse_args()
    allow_connections(FLOOD_CLIENTS)
    with tempfile.TemporaryDirectory() as name:
        cluster = Cluster(Path(name), processes_per_web=None, SUSHI_RATE_LIMITS="off")
        with cluster:
            uvloop.run(soak(cluster, options.minutes))
            if not options.no_flood:
                uvloop.run(flood(cluster))


if __name__ == "__main__":
    main()
