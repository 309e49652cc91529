"""What a player's stream follows: their notices, and the turns that fall to them."""

from collections.abc import Collection, Iterable, Mapping
from functools import partial

from api.live import sse
from api.live.holds import Deferred, Follow
from api.live.topics import Topic
from api.matches.topics import MATCHES, TURNS, MatchUpdate, TurnsUpdate
from games.matches.store.load import load_snapshots
from games.notices.turns import turn_of
from players.inbox import reading
from players.inbox.notices import NOTICES_TOPIC

BATCH = 500
"""Of a longer backlog, each check of the hub brings this many more."""


class _Notices(Topic[reading.Batch]):
    kind = NOTICES_TOPIC

    def latest(self, names: Collection[str]) -> Mapping[str, int]:
        return {str(pk): seq for pk, seq in reading.last_seqs(list(map(int, names))).items()}

    def read(self, known: Mapping[str, int]) -> Mapping[str, reading.Batch]:
        batches = reading.batches_after({int(name): seq for name, seq in known.items()}, BATCH)
        return {str(player_id): batch for player_id, batch in batches.items()}


NOTICES = _Notices()


def open_notices(player_id: int, after: int | None) -> tuple[bytes, Follow]:
    if after is None:
        backlog = reading.Batch(reading.inbox_of(player_id).last_seq, [])
    else:
        backlog = reading.notices_after(player_id, after, BATCH)
    follow = Follow(NOTICES, str(player_id), backlog.seq, _notice_frames)
    return sse.numbered(backlog.notices), follow


def _notice_frames(batch: reading.Batch, seq: int) -> bytes | None:
    return sse.numbered(batch.after(seq)) or None


def open_turns(player_id: int) -> tuple[bytes, Follow]:
    name = str(player_id)
    due = TURNS.read({name: 0})[name]
    announcer = _TurnAnnouncer(player_id)
    return announcer.frames_for(due.plies), Follow(TURNS, name, due.seq, announcer.render)


class _TurnAnnouncer:
    """Remembers what one stream has been told, and loads only the matches that have moved on."""

    __slots__ = ("_just_opened", "_loading", "_player_id", "_told")

    def __init__(self, player_id: int) -> None:
        self._player_id = player_id
        self._told: dict[str, tuple[int, str | None]] = {}
        self._just_opened = True
        self._loading = False

    def render(self, due: TurnsUpdate, seq: int) -> bytes | Deferred | None:
        # The first update may have been read before the opening was, and lack a turn of it.
        if not self._just_opened:
            self._told = {key: told for key, told in self._told.items() if key in due.plies}
        self._just_opened = False
        moved_on = [
            match_id
            for match_id, ply in due.plies.items()
            if match_id not in self._told or self._told[match_id][0] < ply
        ]
        if not moved_on:
            return None
        at_hand = [read for key in moved_on if (read := MATCHES.just_read(key, due.plies[key]))]
        # A load that is under way may bring a later turn, and these must not follow it.
        if len(at_hand) == len(moved_on) and not self._loading:
            return self._frames(at_hand)
        self._loading = True
        return Deferred(partial(self.frames_for, moved_on))

    def frames_for(self, match_ids: Collection[str]) -> bytes:
        self._loading = False
        return self._frames(MatchUpdate(match, []) for match in load_snapshots(list(match_ids)))

    def _frames(self, updates: Iterable[MatchUpdate]) -> bytes:
        frames = []
        for update in updates:
            match = update.match
            if match.mover and match.mover.id == self._player_id:
                _, told = self._told.get(match.id, (0, None))
                self._told[match.id] = match.ply, turn_of(match)
                if turn_of(match) != told:
                    frames.append(sse.named("turn", update.public | {"you": match.to_move}))
        return b"".join(frames)
