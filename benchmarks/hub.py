"""What a web process pays for matches that it watches, and for wake-ups about others."""

import asyncio
import tempfile
import time
from collections.abc import Awaitable
from pathlib import Path

import uvloop

from benchmarks.load import tables, usage
from benchmarks.load.http import Connection, allow_connections
from benchmarks.verdict import Verdict
from common import wakeups
from devstack.service import Cluster

MATCHES = 1000
MESSAGES = 10_000
SECONDS = 10


async def cpu_ms(cluster: Cluster, work: Awaitable[object]) -> tuple[float, float]:
    """Of the web server and of PostgreSQL."""
    web, database = usage.cpu_seconds(cluster.webs), usage.cpu_seconds([cluster.postgres])
    await work
    return (
        1000 * (usage.cpu_seconds(cluster.webs) - web),
        1000 * (usage.cpu_seconds([cluster.postgres]) - database),
    )


async def publish(cluster: Cluster) -> None:
    started, prefix = time.monotonic(), wakeups.channel_prefix(cluster.env["REDIS_URL"])
    with cluster.redis.client() as redis:
        for sent in range(MESSAGES):
            redis.publish(prefix + wakeups.key_of("match", sent), "")
            await asyncio.sleep(started + SECONDS * sent / MESSAGES - time.monotonic())


async def measure(cluster: Cluster, verdict: Verdict) -> None:
    port = cluster.webs[0].port
    idle_web, idle_database = await cpu_ms(cluster, asyncio.sleep(SECONDS))
    web, _ = await cpu_ms(cluster, publish(cluster))
    each = 1000 * (web - idle_web) / MESSAGES
    print(f"A wake-up about a match that it does not watch: {each:.0f} µs of the web process")
    verdict.under(10, each, "µs for such a wake-up")

    api, watchers = await Connection.open(port), []
    for token in await tables.sign_up(port, MATCHES):
        match = await api.call("POST", "matches/", token)
        watchers.append(await Connection.open(port))
        watchers[-1].stream(match["id"], lambda _: None, token)
    await asyncio.sleep(1)
    web, database = await cpu_ms(cluster, asyncio.sleep(SECONDS))
    print(
        f"{MATCHES} signed-in streams of as many quiet matches, each second:"
        f" {(web - idle_web) / SECONDS:.0f} ms of the web process,"
        f" {(database - idle_database) / SECONDS:.0f} ms of PostgreSQL"
    )
    for connection in (api, *watchers):
        connection.close()


def main() -> None:
    allow_connections(MATCHES)
    verdict = Verdict()
    with (
        tempfile.TemporaryDirectory() as name,
        Cluster(Path(name), workers=(), SUSHI_RATE_LIMITS="off") as cluster,
    ):
        uvloop.run(measure(cluster, verdict))
    verdict.give()


if __name__ == "__main__":
    main()
