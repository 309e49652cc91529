"""How long a match may wait. A quick one lives only while one of its players keeps looking."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Match, Seat
from games.snapshot import Setup, Snapshot, Status
from games.store.load import load_match

QUICK_TURN_SECONDS = 3600
QUICK_WAIT = timedelta(minutes=5)
SLOW_WAIT = timedelta(days=7)
# Eager pollers cause at most one write in this time.
_GRAIN = timedelta(seconds=1)


def is_quick(setup: Setup) -> bool:
    return setup.turn_seconds < QUICK_TURN_SECONDS


def expiry(setup: Setup, now: datetime) -> datetime:
    return now + (QUICK_WAIT if is_quick(setup) else SLOW_WAIT)


def note_visit(match: Snapshot, player_id: int | None) -> Snapshot:
    """Keep a waiting match alive if the visitor sits in it."""
    if not match.expires_at or not is_quick(match.setup) or match.seat_of(player_id) is None:
        return match
    expires_at = timezone.now() + QUICK_WAIT
    if expires_at - match.expires_at < _GRAIN or not _postpone(match.pk, expires_at):
        return match
    return match._replace(expires_at=expires_at)


def note_stream(match_id: str, player_id: int) -> None:
    note_visit(load_match(match_id).match, player_id)


def note_visit_to_all(player_id: int) -> None:
    """Keep alive every quick match that the player waits in."""
    expires_at = timezone.now() + QUICK_WAIT
    seats = Seat.objects.filter(
        player=player_id,
        active=True,
        match__turn_seconds__lt=QUICK_TURN_SECONDS,
        match__expires_at__lt=expires_at - _GRAIN,
    )
    # One at a time: a statement that locks several matches could deadlock with another.
    for match_pk in list(seats.values_list("match", flat=True)):
        _postpone(match_pk, expires_at)


def _postpone(match_pk: int, expires_at: datetime) -> int:
    waiting = Match.objects.filter(pk=match_pk, status=Status.WAITING)
    return waiting.update(expires_at=expires_at)
