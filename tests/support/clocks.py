"""Letting time pass for one match, in this process."""

from datetime import timedelta

from django.utils import timezone

from games import tasks
from games.models import Heartbeat, Match


def service_was_up_until(moment):
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": moment})


def run_out(match, field="deadline"):
    """Put the match's deadline or expiry in the past, and sweep."""
    now = timezone.now()
    Match.objects.filter(public_id=match["id"]).update(**{field: now - timedelta(seconds=1)})
    service_was_up_until(now)
    tasks.sweep_clocks()
