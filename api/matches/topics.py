"""What streams and long polls follow: a match's events, and the turns that are due to a player."""

import time
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import NamedTuple

from api.live import sse
from api.live.holds import Last
from api.live.topics import StateTopic, Topic
from games.engine.events import Event
from games.matches import selectors
from games.matches.editing import MATCH_TOPIC, TURNS_TOPIC
from games.matches.store.load import load_readable_events, load_snapshots
from games.notices.turns import plies_due
from games.public import MatchJson, public_match
from games.snapshot import Snapshot

_REVISIONS = 2**32
_FRESH_SECONDS = 0.2


def version(seq: int, revision: int) -> int:
    """What the hub follows a match by. It grows with each event, and each change without one."""
    return seq * _REVISIONS + revision


class MatchUpdate:
    def __init__(self, match: Snapshot, events: list[Event]) -> None:
        self.match, self.seq = match, version(match.seq, match.revision)
        self._events = events
        self._frames: dict[int, bytes] = {}
        self._read_at = time.monotonic()

    @property
    def is_fresh(self) -> bool:
        return time.monotonic() - self._read_at < _FRESH_SECONDS

    @cached_property
    def public(self) -> MatchJson:
        return public_match(self.match)

    def events_after(self, known: int) -> list[Event]:
        return [event for event in self._events if event["seq"] > known // _REVISIONS]

    def frames_after(self, known: int) -> bytes:
        """Rendered once for all the streams that have got as far."""
        if known not in self._frames:
            frames = sse.numbered(self.events_after(known))
            frames += sse.named("match", self.public)
            self._frames[known] = Last(frames) if self.match.status.over else frames
        return self._frames[known]


class _Matches(Topic[MatchUpdate]):
    kind = MATCH_TOPIC

    def __init__(self) -> None:
        self._recent: dict[str, MatchUpdate] = {}

    def just_read(self, match_id: str, ply: int) -> MatchUpdate | None:
        """The match at this ply, if it was read a moment ago. A player's stream wants it too."""
        update = self._recent.get(match_id)
        return update if update and update.match.ply == ply and update.is_fresh else None

    def latest(self, names: Collection[str]) -> Mapping[str, int]:
        return {name: version(*pair) for name, pair in selectors.latest_versions(names).items()}

    def read(self, known: Mapping[str, int]) -> Mapping[str, MatchUpdate]:
        matches = load_snapshots(list(known))
        changed = [m for m in matches if version(m.seq, m.revision) > known[m.id]]
        events = load_readable_events([(m.pk, known[m.id] // _REVISIONS, m.seq) for m in changed])
        updates = {m.id: MatchUpdate(m, events[m.pk]) for m in changed if m.pk in events}
        self._recent = {k: kept for k, kept in self._recent.items() if kept.is_fresh} | updates
        return updates


class TurnsUpdate(NamedTuple):
    seq: int
    """0 if no turn is due, else a hash of them."""
    plies: Mapping[str, int]
    """By the id of each match that waits for the player."""


class _Turns(StateTopic[TurnsUpdate]):
    kind = TURNS_TOPIC

    def latest(self, names: Collection[str]) -> Mapping[str, int]:
        return {name: update.seq for name, update in self.read(dict.fromkeys(names, 0)).items()}

    def read(self, known: Mapping[str, int]) -> Mapping[str, TurnsUpdate]:
        return {
            str(player_id): TurnsUpdate(hash(frozenset(plies.items())) if plies else 0, plies)
            for player_id, plies in plies_due([int(name) for name in known]).items()
        }


MATCHES, TURNS = _Matches(), _Turns()
