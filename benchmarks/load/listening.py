"""Tables at which every player holds `me/stream/` and the match's stream."""

import asyncio
from collections.abc import Sequence
from typing import Any

from benchmarks.load import tables
from benchmarks.load.http import Connection

_PATIENCE_SECONDS = 30


class _PlayerStream(Connection):
    def __init__(self) -> None:
        super().__init__()
        self._heard = b""
        self._news = asyncio.Event()

    def on_body(self, chunk: bytes) -> None:
        self._heard += chunk
        self._news.set()

    async def hear(self, *words: bytes) -> None:
        """Wait until all of these have come, and forget what came before."""
        while not all(word in self._heard for word in words):
            self._news.clear()
            await self._news.wait()
        self._heard = b""


def listening_tables(port: int, tokens: Sequence[str], matches: int) -> list[tables.Table]:
    """Each plays that many matches, on the same streams of its players."""

    def table(players: Sequence[str]) -> tables.Table:
        return lambda tally: _play(port, players, matches, tally)

    return [table(tokens[n : n + tables.SEATS]) for n in range(0, len(tokens), tables.SEATS)]


async def _play(port: int, tokens: Sequence[str], matches: int, tally: tables.Tally) -> None:
    calls = [await Connection.open(port) for _ in tokens]
    streams = [await _PlayerStream.open(port) for _ in tokens]
    for stream, token in zip(streams, tokens, strict=True):
        stream.send("GET", "/api/v1/me/stream/", token)
        await stream.hear(b"retry:")
    for _ in range(matches):
        match = await tables.seat(calls, tokens)
        watching = [asyncio.create_task(_count_events(port, match, token)) for token in tokens]
        while match["status"] == "playing":
            mover = match["to_move"]
            # Nobody moves before their own stream has told them to.
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await streams[mover].hear(b"event: turn", b'"ply":%d,' % match["ply"])
            match = await tables.move(calls[mover], tokens[mover], match, tally)
        if set(await asyncio.gather(*watching)) != {match["seq"]}:
            raise AssertionError(f"A player of {match['id']} missed events.")
    for connection in (*calls, *streams):
        connection.close()


async def _count_events(port: int, match: Any, token: str) -> int:
    watcher, heard = await Connection.open(port), list[bytes]()
    await watcher.stream(match["id"], heard.append, token)
    watcher.close()
    return b"".join(heard).count(b"\nid: ")
