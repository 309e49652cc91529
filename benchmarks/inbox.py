"""What the streams of many players cost a web process, and how soon a notice reaches one."""

import argparse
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

NOTICES = 40
_WARM_UP_SECONDS = 5  # Embedded, the bots are loaded in the background.


class PlayerStream(Connection):
    def __init__(self) -> None:
        super().__init__()
        self.opened, self.invited = asyncio.Event(), asyncio.Event()

    def on_body(self, chunk: bytes) -> None:
        self.opened.set()
        if b'"type":"invited"' in chunk:
            self.invited.set()


async def measure(form: str, web: service.Web, players: int, verdict: Verdict) -> None:
    await asyncio.sleep(_WARM_UP_SECONDS)
    host, *tokens = await tables.sign_up(web.port, players + 1)
    # Every thread and connection exists before the first reading.
    pair = await tables.sign_up(web.port, 2)
    await tables.play_tables([lambda t: tables.play_match(web.port, pair, t, watched=True)] * 8, 1)
    memory, threads = usage.resident_megabytes([web]), usage.threads([web])

    streams = []
    for token in tokens:
        streams.append(stream := await PlayerStream.open(web.port))
        stream.send("GET", "/api/v1/me/stream/", token)
        await stream.opened.wait()

    api, delays = await Connection.open(web.port), []
    for token, stream in zip(tokens[:NOTICES], streams, strict=False):
        name = (await api.call("GET", "me/", token))["username"]
        sent = time.perf_counter()
        await api.call("POST", "matches/", host, {"invite": [name]})
        await stream.invited.wait()
        delays.append(1000 * (time.perf_counter() - sent))
        await asyncio.sleep(0.25)  # So that they span a round of heartbeats.
    added = usage.resident_megabytes([web]) - memory
    print(
        f"{form}: the streams of {players} players add"
        f" {added:.0f} MB to {memory:.0f} MB"
        f" and {usage.threads([web]) - threads} threads to {threads};"
        f" an invitation is heard {usage.spread(delays)} ms after it is sent"
    )
    verdict.under(60, added, f"{form}, MB added")
    verdict.under(200, median(delays), f"{form}, ms until a notice is heard")
    for connection in (api, *streams):
        connection.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2000)
    players = parser.parse_args().players
    allow_connections(max(players, 1000))
    verdict = Verdict()
    with tempfile.TemporaryDirectory() as name:
        with service.embedded(Path(name, "embedded"), SUSHI_RATE_LIMITS="off") as web:
            uvloop.run(measure("embedded", web, players, verdict))
        with service.Cluster(Path(name), workers=["worker"], SUSHI_RATE_LIMITS="off") as cluster:
            uvloop.run(measure("clustered", cluster.webs[0], players, verdict))
    verdict.give()


if __name__ == "__main__":
    main()
