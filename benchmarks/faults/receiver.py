"""The far end of the players' webhooks, on loopback."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Lock, Thread
from typing import NamedTuple

from standardwebhooks import Webhook

from benchmarks.faults.client import Account, Client, Json

_REFUSED_ONE_IN = 10


class Arrival(NamedTuple):
    message_id: str
    notice: Json
    signed: bool


class Receiver(ThreadingHTTPServer):
    """Until it is calm, it refuses every tenth message once, so that retries meet faults too."""

    request_queue_size = 128

    def __init__(self, calm: Event) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.arrivals: defaultdict[str, list[Arrival]] = defaultdict(list)
        """What it has accepted, by the id of the webhook's owner."""
        self.answers: Counter[int] = Counter()
        self._calm = calm
        self._signers: dict[str, Webhook] = {}
        self._seen: set[str] = set()
        self._lock = Lock()

    @contextmanager
    def running(self) -> Iterator[None]:
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        with self:
            try:
                yield
            finally:
                self.shutdown()

    def subscribe(self, client: Client, who: Account) -> None:
        url = f"http://127.0.0.1:{self.server_port}/{who.id}"
        self._signers[who.id] = Webhook(client.expect("me/webhooks/", who, {"url": url})["secret"])

    def take(self, owner_id: str, headers: Message, body: str) -> int:
        message_id = headers["webhook-id"]
        # Not `verify`, which would also refuse the timestamp of a host whose clock is set wrong.
        sent = datetime.fromtimestamp(int(headers["webhook-timestamp"]), UTC)
        signature = self._signers[owner_id].sign(message_id, sent, body)
        signed = headers["webhook-signature"] == signature
        with self._lock:
            first = message_id not in self._seen
            self._seen.add(message_id)
            refused = first and len(self._seen) % _REFUSED_ONE_IN == 0 and not self._calm.is_set()
            status = 503 if refused else 204
            self.answers[status] += 1
            if not refused:
                self.arrivals[owner_id].append(
                    Arrival(message_id, json.loads(body)["data"], signed)
                )
        return status


class _Handler(BaseHTTPRequestHandler):
    server: Receiver

    def handle(self) -> None:
        with suppress(ConnectionError):  # Its sender was killed.
            super().handle()

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.send_response_only(self.server.take(self.path.strip("/"), self.headers, body))
        self.end_headers()
