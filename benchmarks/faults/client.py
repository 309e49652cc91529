"""A client that does what the API asks of clients: when in doubt, send the same request again."""

import json
import secrets
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException, HTTPResponse
from threading import Event, Lock
from typing import Any, NamedTuple

Json = dict[str, Any]

PATIENCE_SECONDS = 180
PAUSE_SECONDS = 0.1


class Answer(NamedTuple):
    status: int
    body: Json
    retry_after: str | None


class Account(NamedTuple):
    id: str
    name: str
    token: str


class Broken(Exception):
    """The service did something that it promises not to."""


class Client:
    """Safe to share between threads. Each attempt goes to the next web server."""

    def __init__(
        self, ports: Sequence[int], timeout: float = 30, pause: float = PAUSE_SECONDS
    ) -> None:
        """It waits `timeout` seconds for an answer, and sends at most one attempt in `pause`."""
        self.setbacks: Counter[str] = Counter()
        self._ports = ports
        self._timeout = timeout
        self._pause = pause
        self._attempts = 0
        self._lock = Lock()

    def once(
        self, path: str, who: Account | None = None, body: Json | None = None, key: str = ""
    ) -> Answer:
        """One attempt: a POST if there is a body."""
        headers = _signed_in(who) | ({"Idempotency-Key": key} if key else {})
        method, content = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        with closing(self._connect()) as connection:
            connection.request(method, f"/api/v1/{path}", content, headers)
            response = connection.getresponse()
            return Answer(response.status, json.load(response), response.getheader("Retry-After"))

    def call(
        self, path: str, who: Account | None = None, body: Json | None = None, key: str = ""
    ) -> Answer:
        for _ in self._patiently(path):
            try:
                answer = self.once(path, who, body, key)
            except (OSError, HTTPException):
                self._note("no answer")
                continue
            if not self._must_retry(path, answer.status, answer.retry_after):
                return answer
        raise AssertionError

    def expect(
        self, path: str, who: Account | None = None, body: Json | None = None, key: str = ""
    ) -> Json:
        answer = self.call(path, who, body, key)
        if answer.status >= 300:
            raise Broken(f"{path} answered {answer.body}")
        return answer.body

    def sign_up(self) -> Account:
        name = f"p{secrets.token_hex(6)}"
        answer = self.expect("players/", body={"username": name, "password": "wasabi on the side"})
        return Account(answer["player"]["id"], name, answer["token"])

    def every(self, path: str, who: Account | None = None) -> list[Json]:
        """The entries of a list, from all of its pages."""
        page = self.expect(path, who)
        entries: list[Json] = page["results"]
        while page["next"]:
            page = self.expect(page["next"].partition("/api/v1/")[2], who)
            entries += page["results"]
        return entries

    @contextmanager
    def watching(self, match_id: str, heard: list[Json]) -> Iterator[None]:
        """Collect all that the match's stream says. Unless the block fails, wait for its end."""
        abandoned = Event()
        with ThreadPoolExecutor(1) as thread:
            watcher = thread.submit(self.follow, f"matches/{match_id}/stream/", heard, abandoned)
            try:
                yield
                watcher.result(PATIENCE_SECONDS)
            finally:
                abandoned.set()

    def follow(
        self, path: str, heard: list[Json], abandoned: Event, who: Account | None = None
    ) -> None:
        """Collect a stream's numbered messages to its end, and resume as a browser does."""
        while not abandoned.is_set():
            for _ in self._patiently(path):
                opened = False
                try:
                    with closing(self._connect()) as connection:
                        resume = {"Last-Event-ID": str(heard[-1]["seq"])} if heard else {}
                        connection.request("GET", f"/api/v1/{path}", None, _signed_in(who) | resume)
                        response = connection.getresponse()
                        if response.status == 204:
                            return
                        if opened := self._is_open(path, response):
                            _collect(response, heard, abandoned)
                except (OSError, HTTPException):
                    self._note("stream cut")
                if opened or abandoned.is_set():
                    break

    def _is_open(self, path: str, response: HTTPResponse) -> bool:
        if self._must_retry(path, response.status, response.getheader("Retry-After")):
            return False
        if response.status != 200:
            raise Broken(f"{path} answered {response.status}")
        return True

    def _must_retry(self, path: str, status: int, retry_after: str | None) -> bool:
        if status < 500:
            return False
        if status != 503 or not retry_after:
            raise Broken(f"{path} answered {status} with Retry-After: {retry_after}")
        self._note("503")
        return True

    def _patiently(self, what: str) -> Iterator[None]:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (sent := time.monotonic()) < deadline:
            yield
            time.sleep(max(0, sent + self._pause - time.monotonic()))
        raise Broken(f"{what} got nowhere in {PATIENCE_SECONDS} s")

    def _connect(self) -> HTTPConnection:
        with self._lock:
            self._attempts += 1
            port = self._ports[self._attempts % len(self._ports)]
        return HTTPConnection("127.0.0.1", port, timeout=self._timeout)

    def _note(self, setback: str) -> None:
        with self._lock:
            self.setbacks[setback] += 1


def _signed_in(who: Account | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {who.token}"} if who else {}


def _collect(stream: HTTPResponse, heard: list[Json], abandoned: Event) -> None:
    message: dict[bytes, bytes] = {}
    for line in stream:
        if abandoned.is_set():
            return
        if line != b"\n":
            name, _, value = line.partition(b": ")
            message[name] = value
            continue
        if b"id" in message:
            heard.append(json.loads(message[b"data"]))
        message = {}
