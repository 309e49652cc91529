"""The wire format of Server-Sent Events."""

from collections.abc import Iterable

import orjson

from games.engine.events import Event
from games.public import public_match
from games.snapshot import Snapshot

HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
RETRY = b"retry: 1000\n\n"
HEARTBEAT = b": heartbeat\n\n"


def event_frames(events: Iterable[Event]) -> bytes:
    return b"".join(b"id: %d\ndata: %s\n\n" % (e["seq"], orjson.dumps(e)) for e in events)


def match_frame(match: Snapshot) -> bytes:
    return b"event: match\ndata: %s\n\n" % orjson.dumps(public_match(match))
