"""A change to a match, loaded and rendered once for all who watch it in this process."""

from collections.abc import Mapping

from api.live import sse
from games.engine.events import Event
from games.snapshot import Snapshot
from games.store.load import load_readable_events, load_snapshots


class News:
    def __init__(self, match: Snapshot, events: list[Event]) -> None:
        self.match = match
        self._events = events
        self._frames: dict[int, bytes] = {}

    def events_after(self, seq: int) -> list[Event]:
        return [event for event in self._events if event["seq"] > seq]

    def frames_after(self, seq: int) -> bytes:
        if seq not in self._frames:
            frames = sse.event_frames(self.events_after(seq)) + sse.match_frame(self.match)
            self._frames[seq] = frames
        return self._frames[seq]


def read_news(known_seqs: Mapping[str, int]) -> list[News]:
    """What happened after the given seq in each match, in two queries."""
    changed = [m for m in load_snapshots(list(known_seqs)) if m.seq > known_seqs[m.id]]
    events = load_readable_events([(m.pk, known_seqs[m.id], m.seq) for m in changed])
    return [News(match, events[match.pk]) for match in changed if match.pk in events]
