"""Deadlines and expiry. Time counts only while the service could have taken a move."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import DateTimeField, DurationField, ExpressionWrapper, F, IntegerField, Value
from django.db.models.functions import Least
from django.utils import timezone

from games.bots.easy import best_pick
from games.models import Heartbeat, Match
from games.services import flow
from games.services.draft import editing
from games.snapshot import EndReason

logger = logging.getLogger(__name__)

BEAT_SECONDS = 0.4
# A silence longer than this was an outage.
_OUTAGE = timedelta(seconds=1.2)


def beat() -> None:
    """Note that a web process is up. After an outage, first give everybody their time back."""
    now = timezone.now()
    if Heartbeat.objects.filter(at__range=(now - _OUTAGE, now)).update(at=now):
        return
    with transaction.atomic():
        heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(
            pk=1, defaults={"at": now}
        )
        if now - heartbeat.at > _OUTAGE:
            _give_back(now - heartbeat.at, now)
        heartbeat.at = max(now, heartbeat.at)
        heartbeat.save()


def up_until() -> datetime | None:
    """The last moment at which the service is known to have been up. No later time has passed."""
    return Heartbeat.objects.values_list("at", flat=True).first()


def enforce(match_id: str, up_to: datetime) -> None:
    """Time out or expire the match, if it is still due now that it is locked."""
    with editing(match_id) as draft:
        if draft.match.deadline and draft.match.deadline <= up_to:
            flow.play(draft, best_pick(draft.position), "timeout")
        elif draft.match.expires_at and draft.match.expires_at <= up_to:
            flow.end(draft, EndReason.EXPIRED)


def _give_back(outage: timedelta, now: datetime) -> None:
    seconds = ExpressionWrapper(F("turn_seconds"), IntegerField())
    turn = ExpressionWrapper(seconds * timedelta(seconds=1), DurationField())
    # A turn that began during the outage gets one whole turn from now, and no more.
    whole_turn = ExpressionWrapper(Value(now) + turn, DateTimeField())
    clocks = Match.objects.filter(deadline__isnull=False).update(
        deadline=Least(F("deadline") + outage, whole_turn)
    )
    Match.objects.filter(expires_at__isnull=False).update(expires_at=F("expires_at") + outage)
    if clocks:
        logger.info("Down for %.1f s; %d clocks were put back", outage.total_seconds(), clocks)
