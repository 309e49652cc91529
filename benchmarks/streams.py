"""What 2,000 streams of one match cost a web process, and how soon all of them hear a move."""

import asyncio
import tempfile
import time
from pathlib import Path
from statistics import median

import uvloop

from benchmarks.load import tables, usage
from benchmarks.load.http import Connection, allow_connections
from benchmarks.verdict import Verdict
from devstack import service

STREAMS = 2000
MOVES = 10
_WARM_UP_SECONDS = 5  # Embedded, the bots are loaded in the background.


class Audience:
    def __init__(self) -> None:
        self._awaited = b""
        self._missing = 0
        self._all_heard = asyncio.Event()

    def expect(self, text: bytes, listeners: int) -> asyncio.Event:
        self._awaited, self._missing, self._all_heard = text, listeners, asyncio.Event()
        return self._all_heard

    def hear(self, chunk: bytes) -> None:
        self._missing -= self._awaited in chunk
        if not self._missing:
            self._all_heard.set()


async def measure(form: str, web: service.Web, verdict: Verdict) -> None:
    await asyncio.sleep(_WARM_UP_SECONDS)
    tokens = await tables.sign_up(web.port, 2)
    for _ in range(3):  # Every thread and connection exists before the first reading.
        await tables.play_tables(
            [lambda t: tables.play_match(web.port, tokens, t, watched=True)] * 8, 1
        )
    api, audience = await Connection.open(web.port), Audience()
    match = await tables.seat([api] * len(tokens), tokens)
    memory, threads = usage.resident_megabytes([web]), usage.threads([web])

    watchers: list[Connection] = []
    while len(watchers) < STREAMS:
        opened = audience.expect(b"event: match", 100)
        for _ in range(100):
            watchers.append(await Connection.open(web.port))
            watchers[-1].stream(match["id"], audience.hear)
        await opened.wait()

    delays = []
    for _ in range(MOVES):
        heard, sent = audience.expect(b"event: match", STREAMS), time.perf_counter()
        token, path = tokens[match["to_move"]], f"matches/{match['id']}/moves/"
        match = await api.call("POST", path, token, tables.first_pick(match))
        await heard.wait()
        delays.append(1000 * (time.perf_counter() - sent))
        await asyncio.sleep(0.1)
    added = usage.resident_megabytes([web]) - memory
    print(
        f"{form}: {STREAMS} streams add {added:.0f} MB to {memory:.0f} MB"
        f" and {usage.threads([web]) - threads} threads to {threads};"
        f" the last hears a move after {usage.spread(delays)} ms"
    )
    verdict.under(60, added, f"{form}, MB added")
    verdict.under(500, median(delays), f"{form}, ms until the last hears")
    for connection in (api, *watchers):
        connection.close()


def main() -> None:
    allow_connections(STREAMS)
    verdict = Verdict()
    with tempfile.TemporaryDirectory() as name:
        with service.embedded(Path(name, "embedded"), SUSHI_RATE_LIMITS="off") as web:
            uvloop.run(measure("embedded", web, verdict))
        with service.Cluster(Path(name), workers=(), SUSHI_RATE_LIMITS="off") as cluster:
            uvloop.run(measure("clustered", cluster.webs[0], verdict))
    verdict.give()


if __name__ == "__main__":
    main()
