"""From an invitation to its arrival at a webhook on loopback, also beside receivers that hang."""

import asyncio
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import uvloop

from benchmarks.load import tables, usage
from benchmarks.load.http import Connection
from benchmarks.verdict import Verdict
from devstack import service

INVITATIONS = 20
HANGING = 50
_SETTINGS = {"SUSHI_RATE_LIMITS": "off", "SUSHI_WEBHOOK_NETWORKS": "127.0.0.1"}
_WARM_UP_SECONDS = 5
_PAUSE_SECONDS = 0.1
_PATIENCE_SECONDS = 30


async def arrival_times(port: int, hanging: int) -> list[float]:
    """The hanging receivers are the same player's, and are sent each notice first."""
    arrivals: asyncio.Queue[float] = asyncio.Queue()

    async def receive(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.CancelledError, OSError):
            if b"/live" in await reader.readline():
                arrivals.put_nowait(time.perf_counter())
                writer.write(b"HTTP/1.1 204 No Content\r\n\r\n")
            await reader.read()
        writer.close()

    receiver = await asyncio.start_server(receive, "127.0.0.1", 0)
    origin = f"http://127.0.0.1:{receiver.sockets[0].getsockname()[1]}"
    host, invited = await tables.sign_up(port, 2)
    api = await Connection.open(port)
    name = f"invited-{hanging}"
    await api.call("POST", "me/upgrade/", invited, {"username": name, "password": "rice and fish"})
    for path in ["/hanging"] * hanging + ["/live"]:
        await api.call("POST", "me/webhooks/", invited, {"url": origin + path})
    seconds = []
    for _ in range(INVITATIONS):
        await asyncio.sleep(_PAUSE_SECONDS)
        sent = time.perf_counter()
        await api.call("POST", "matches/", host, {"invite": [name]})
        seconds.append(await asyncio.wait_for(arrivals.get(), _PATIENCE_SECONDS) - sent)
    api.close()
    receiver.close()
    return seconds


def report(form: str, port: int, verdict: Verdict) -> None:
    time.sleep(_WARM_UP_SECONDS)
    for hanging, target in ((0, 0.5), (HANGING, 2)):
        seconds = uvloop.run(arrival_times(port, hanging))
        print(
            f"{form}, {hanging} receivers hanging: a notice arrives in"
            f" {1000 * statistics.median(seconds):.0f} ms"
            f" (p95 {1000 * usage.percentile(seconds, 95):.0f}, worst {1000 * max(seconds):.0f})"
        )
        verdict.under(target, statistics.median(seconds), f"{form}, {hanging} hanging, seconds")


def main() -> None:
    verdict = Verdict()
    with tempfile.TemporaryDirectory() as name:
        with service.embedded(Path(name, "embedded"), **_SETTINGS) as web:
            report("embedded", web.port, verdict)
        with service.Cluster(Path(name), **_SETTINGS) as cluster:  # type: ignore[arg-type]
            report("clustered", cluster.webs[0].port, verdict)
    verdict.give()


if __name__ == "__main__":
    main()
