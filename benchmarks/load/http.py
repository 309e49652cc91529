"""One keep-alive connection. An ordinary client would cost more CPU than the server does."""

import asyncio
import resource
from collections.abc import Callable
from typing import Any, Self, cast

import httptools
import orjson

OVERLOADED = (429, 503)
"""The answers that ask a caller to come back later: it has had its share, or the server is full."""


def allow_connections(count: int) -> None:
    """Set this process's limit on open files to twice that many."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (2 * count, most_files))


class Refused(Exception):
    def __init__(self, status: int, body: bytes) -> None:
        super().__init__(f"{status}: {body.decode()}")
        self.status = status


class Connection(asyncio.Protocol):
    def __init__(self) -> None:
        self._parser = httptools.HttpResponseParser(self)
        self._chunks: list[bytes] = []
        self._answer: asyncio.Future[tuple[int, bytes]] | None = None
        self._on_chunk: Callable[[bytes], None] = self._chunks.append

    @classmethod
    async def open(cls, port: int) -> Self:
        _, connection = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        return connection

    async def call(self, method: str, path: str, token: str = "", body: object = None) -> Any:
        """The decoded answer to a call under /api/v1/. Raises Refused for an error."""
        status, content = await self.send(method, f"/api/v1/{path}", token, body)
        if status >= 400:
            raise Refused(status, content)
        return orjson.loads(content) if content else None

    def send(
        self, method: str, path: str, token: str = "", body: object = None
    ) -> asyncio.Future[tuple[int, bytes]]:
        content = b"" if body is None else orjson.dumps(body)
        authorization = f"Authorization: Bearer {token}\r\n" if token else ""
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{authorization}"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
        )
        self._answer = asyncio.get_running_loop().create_future()
        self._transport.write(head.encode() + content)
        return self._answer

    def stream(
        self, match_id: str, on_chunk: Callable[[bytes], None], token: str = ""
    ) -> asyncio.Future[tuple[int, bytes]]:
        """Watch a match. The future is done when the stream ends."""
        self._on_chunk = on_chunk
        return self.send("GET", f"/api/v1/matches/{match_id}/stream/", token)

    def close(self) -> None:
        if self._answer:
            self._answer.cancel()
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_exception(exc or ConnectionResetError())

    def on_body(self, chunk: bytes) -> None:
        self._on_chunk(chunk)

    def on_message_complete(self) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_result((self._parser.get_status_code(), b"".join(self._chunks)))
        self._chunks.clear()
