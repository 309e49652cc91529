"""From a person's move to `easy`'s answer on the stream, embedded and clustered."""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

import uvloop

from benchmarks.load import tables, usage
from benchmarks.load.http import Connection
from benchmarks.verdict import Verdict
from devstack import service

MATCHES = 4
_WARM_UP_SECONDS = 5
_PAUSE_SECONDS = 0.06  # A person is slower still, and the server is idle again by then.


async def answer_times(port: int, *, thinking: bool) -> tuple[list[float], list[float]]:
    """Seconds from sending each pick until it is answered, and until the bot's move is heard."""
    [token] = await tables.sign_up(port, 1)
    api = await Connection.open(port)
    if thinking:
        await _pile_up_analyses(port, api, token)
    answered, heard = [], []
    for _ in range(MATCHES):
        settings = {"bots": ["easy"], "turn_seconds": tables.QUICK_TURN_SECONDS}
        match = await api.call("POST", "matches/", token, settings)
        path = f"matches/{match['id']}"
        chunks: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()
        watcher = await Connection.open(port)
        watcher.stream(match["id"], lambda c, q=chunks: q.put_nowait((time.perf_counter(), c)))  # type: ignore[misc]
        while (match := await api.call("GET", f"{path}/turn/", token))["status"] == "playing":
            await asyncio.sleep(_PAUSE_SECONDS)
            sent = time.perf_counter()
            match = await api.call("POST", f"{path}/moves/", token, tables.first_pick(match))
            answered.append(time.perf_counter() - sent)
            if match["to_move"] == 1:
                heard.append(await _next_event(chunks, match) - sent)
        watcher.close()
    api.close()
    return answered, heard


async def _next_event(chunks: asyncio.Queue[tuple[float, bytes]], match: Any) -> float:
    while True:
        arrived, chunk = await chunks.get()
        if b"id: %d\n" % (match["seq"] + 1) in chunk:
            return arrived


async def _pile_up_analyses(port: int, api: Connection, token: str) -> None:
    tokens = await tables.sign_up(port, 5)
    for _ in range(20):
        await tables.play_match(port, tokens, tables.Tally(), watched=False)
    for match in (await api.call("GET", "matches/?seat_count=5"))["results"]:
        await api.call("POST", f"matches/{match['id']}/analysis/", token)


def report(form: str, port: int, verdict: Verdict) -> None:
    for state, thinking in (("idle", False), ("analysing", True)):
        answered, heard = uvloop.run(answer_times(port, thinking=thinking))
        print(
            f"{form}, {state}: the move is answered in {1000 * statistics.median(answered):.1f} ms,"
            f" the bot is heard in {1000 * statistics.median(heard):.1f} ms"
            f" (p95 {1000 * usage.percentile(heard, 95):.1f}, {len(heard)} moves)"
        )
        verdict.under(0.1, statistics.median(heard), f"{form}, {state}, seconds until it is heard")


def main() -> None:
    verdict = Verdict()
    with tempfile.TemporaryDirectory() as name:
        with service.embedded(Path(name, "embedded"), SUSHI_RATE_LIMITS="off") as web:
            time.sleep(_WARM_UP_SECONDS)
            report("embedded", web.port, verdict)
        clustered = service.Cluster(Path(name), processes_per_web=None, SUSHI_RATE_LIMITS="off")
        with clustered as cluster:
            time.sleep(_WARM_UP_SECONDS)
            report("clustered", cluster.webs[0].port, verdict)
    verdict.give()


if __name__ == "__main__":
    main()
