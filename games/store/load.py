"""From rows to snapshots and events."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

import orjson

from games.bots.roster import HOUSE_BOTS
from games.engine import DiceChain, Hand, Position, RoundScore, Rules, Standing, commitment
from games.engine.events import Event
from games.errors import MatchDamaged, MatchNotFound
from games.snapshot import Chair, EndReason, Person, RatingStatus, Setup, Snapshot, Status
from games.store import failures, sql
from games.store.clock import Clock, clock_from
from games.store.notation import read_belt, read_tray
from games.store.packing import unpack

_BATCH = 100
_UNREADABLE = (LookupError, ValueError, TypeError, AttributeError)


class Stored(NamedTuple):
    """A snapshot with what only writers need."""

    match: Snapshot
    chain: DiceChain
    round_pk: int | None
    clock: Clock


class _SeatRow(NamedTuple):
    number: int
    menus: int
    chopsticks: int
    puddings: int
    banked: int
    timeouts: int
    forfeit_order: int | None
    place: int
    pudding_points: int
    token_points: int
    rating_change: Any
    player: list[Any] | None
    invited: list[Any] | None


class _RoundRow(NamedTuple):
    number: int
    pk: int
    lap: int
    red_seat: int
    belts: list[list[Any]]
    trays: list[list[Any]]


def load_match(match_id: str, *, salvage: bool = False) -> Stored:
    """With `salvage`, a damaged match comes without its dice instead of raising MatchDamaged."""
    rows = sql.fetch_matches([match_id])
    if not rows:
        raise MatchNotFound
    return _stored(rows[0], salvage=salvage)


def load_snapshots(match_ids: Sequence[str]) -> list[Snapshot]:
    """The matches that exist and can be read, in the order given, at one query a hundred."""
    found: dict[str, Snapshot] = {}
    remaining = iter(match_ids)
    while batch := list(islice(remaining, _BATCH)):
        for row in sql.fetch_matches(batch):
            try:
                found[row[1]] = _stored(row).match
            except MatchDamaged as damage:
                failures.note(damage.match_pk, damage)
    return [found[match_id] for match_id in match_ids if match_id in found]


def load_events(match: Snapshot, after: int = 0, limit: int | None = None) -> list[Event]:
    """The events up to the snapshot's moment, so that the two agree."""
    if after >= match.seq:
        return []
    last = match.seq if limit is None else min(match.seq, after + limit)
    return load_event_ranges([(match.pk, after, last)])[match.pk]


def load_event_ranges(ranges: Sequence[tuple[int, int, int]]) -> dict[int, list[Event]]:
    """By match pk, the events in each range of (match pk, after seq, up to seq)."""
    events: dict[int, list[Event]] = {match_pk: [] for match_pk, _, _ in ranges}
    remaining = iter(ranges)
    while batch := list(islice(remaining, _BATCH)):
        for match_pk, seq, event_type, at, ply, data in sql.fetch_events(batch):
            try:
                events[match_pk].append(unpack(seq, event_type, sql.aware(at), ply, data))
            except _UNREADABLE as error:
                raise MatchDamaged(match_pk) from error
    return events


def load_readable_events(ranges: Sequence[tuple[int, int, int]]) -> dict[int, list[Event]]:
    """As `load_event_ranges`, leaving out any match that has an unreadable event."""
    try:
        return load_event_ranges(ranges)
    except MatchDamaged as damage:
        failures.note(damage.match_pk, damage)
        return load_readable_events([bounds for bounds in ranges if bounds[0] != damage.match_pk])


def person(player_id: int, username: str, kind: str, rating: float, seat_count: int) -> Person:
    """A player as rated at a table of `seat_count`."""
    rating = HOUSE_BOTS[username].ratings[seat_count] if kind == "house" else rating
    return Person(player_id, username, kind, float(rating))


def _stored(row: sql.Row, *, salvage: bool = False) -> Stored:
    pk, public_id, status, end_reason, rating_status, seat_count, rated = row[:7]
    pudding_penalty, forced_wasabi, turn_seconds, unlisted, seed, move_digest = row[7:13]
    ply, seq, to_move, creator_id, rematch, rematch_of = row[13:19]
    created, ended, expires, deadline, bot_turn_since, settle_since = map(sql.aware, row[19:25])
    clock_offset, clock = row[27], clock_from(*row[28:])
    seats = [_SeatRow(*seat) for seat in sorted(orjson.loads(row[25] or "[]"))]
    rounds = [_RoundRow(*round_row) for round_row in sorted(orjson.loads(row[26] or "[]"))]
    rules = Rules(pudding_penalty, forced_wasabi)
    status = Status(status)
    chairs = {seat.number: _chair(seat, seat_count) for seat in seats}
    try:
        _require_whole(status, seat_count, seats, rounds, to_move)
        position = _position(rules, seats, rounds[-1], ply, to_move) if rounds else None
        scores = tuple(_scores(r) for r in rounds if r.trays[0][2] is not None)
    except _UNREADABLE as error:
        # Once a moderator has aborted it, what is left is all there is to show.
        if not salvage and status is not Status.ABORTED:
            raise MatchDamaged(pk) from error
        position, scores, rounds = None, (), []
    match = Snapshot(
        pk=pk,
        id=public_id,
        setup=Setup(seat_count, rated, rules, turn_seconds, unlisted),
        status=status,
        chairs=tuple(chairs.get(seat) or Chair() for seat in range(seat_count)),
        commitment=commitment(seed),
        created_at=created,
        seq=seq,
        position=position,
        rounds=scores,
        result=tuple(map(_standing, seats)) if position and status is Status.FINISHED else None,
        end_reason=EndReason(end_reason) if end_reason else None,
        rating_status=RatingStatus(rating_status),
        bot_turn_since=bot_turn_since,
        deadline=clock.adjusted(deadline, clock_offset),
        expires_at=clock.adjusted(expires, clock_offset),
        ended_at=ended,
        revealed_seed=seed.hex() if status.over else None,
        creator_id=creator_id,
        rematch=rematch or None,
        rematch_of=rematch_of or None,
        settle_since=settle_since,
    )
    return Stored(match, DiceChain(seed, move_digest), rounds[-1].pk if rounds else None, clock)


def _require_whole(
    status: Status,
    seat_count: int,
    seats: list[_SeatRow],
    rounds: list[_RoundRow],
    to_move: int | None,
) -> None:
    if [seat.number for seat in seats] != list(range(seat_count)):
        raise LookupError("a seat has no row")
    started = status in (Status.PLAYING, Status.FINISHED)
    if started and not (rounds and all(seat.player for seat in seats)):
        raise LookupError("a round or a player is missing")
    if to_move is not None and to_move >= seat_count:
        raise LookupError("no such seat is to move")


def _chair(seat: _SeatRow, seat_count: int) -> Chair:
    return Chair(
        _person(seat.player, seat_count),
        _person(seat.invited, seat_count),
        seat.timeouts,
        None if seat.rating_change in (None, "NULL") else float(seat.rating_change),
    )


def _person(row: list[Any] | None, seat_count: int) -> Person | None:
    return person(row[0], row[1], row[2], row[3], seat_count) if row else None


def _position(
    rules: Rules, seats: list[_SeatRow], current: _RoundRow, ply: int, to_move: int | None
) -> Position:
    hands = tuple(
        Hand(read_belt(belt[1]), read_tray(tray[1]), s.menus, s.chopsticks, s.puddings, s.banked)
        for s, belt, tray in zip(seats, sorted(current.belts), sorted(current.trays), strict=True)
    )
    forfeits = sorted((s.forfeit_order, s.number) for s in seats if s.forfeit_order is not None)
    return Position(
        rules,
        hands,
        round=current.number,
        lap=current.lap,
        red=current.red_seat,
        to_move=to_move,
        ply=ply,
        forfeits=tuple(seat for _, seat in forfeits),
    )


def _scores(scored: _RoundRow) -> tuple[RoundScore, ...]:
    return tuple(RoundScore(read_tray(dice), *points) for _, dice, *points in sorted(scored.trays))


def _standing(seat: _SeatRow) -> Standing:
    score = seat.banked + seat.pudding_points + seat.token_points
    return Standing(seat.number, seat.place, seat.pudding_points, seat.token_points, score)
