"""Finding whatever is due in the database, so that no lost message loses any work."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from games.messaging import jobs
from games.models import Match, Seat
from games.services import analysis, clocks

BATCH = 200
# How long a message may take before it counts as lost, and how long its copy is worth having.
_GRACE = timedelta(seconds=2)
_COPY_SECONDS = 10


def sweep_clocks() -> None:
    """Enforce the oldest deadlines and expiries that have passed."""
    up_to = clocks.up_until()
    if up_to is None:
        return
    for field in ("deadline", "expires_at"):
        due = Match.objects.filter(**{f"{field}__lte": up_to}).order_by(field)
        for match_id in list(due.values_list("public_id", flat=True)[:BATCH]):
            try:
                clocks.enforce(match_id, up_to)
            except (KeyError, ValueError, IndexError):
                # One damaged match must not stop the clocks of all that are due after it.
                jobs.logger.exception("Cannot enforce the clock of match %s", match_id)


def resend_lost_work() -> None:
    overdue = timezone.now() - _GRACE
    bot_turns = Seat.objects.filter(
        match__bot_turn_since__lte=overdue, number=F("match__to_move")
    ).order_by("match__bot_turn_since")
    turns = bot_turns.values_list("match__public_id", "match__ply", "player__username")
    for match_id, ply, bot in turns[:BATCH]:
        jobs.request_bot_turn(match_id, ply, bot, expires=_COPY_SECONDS)
    unsettled = Match.objects.filter(settle_since__lte=overdue).order_by("settle_since")
    for match_id in unsettled.values_list("public_id", flat=True)[:BATCH]:
        jobs.enqueue("games.settle_match", match_id, expires=_COPY_SECONDS)
    analysis.send_next_slice()
