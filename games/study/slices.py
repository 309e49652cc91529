"""Long work that shares the `thinking` queue with the bots.

It goes in short slices, and the queue holds one slice of each kind of work at most, however much
is pending. The players who asked take turns.
"""

from datetime import timedelta
from functools import partial
from typing import TypeVar

from django.db import transaction
from django.db.models import BigIntegerField, QuerySet
from django.db.models.functions import Coalesce
from django.db.models.lookups import LessThanOrEqual

from common import jobs, locks
from common.database import clock
from games.models import Analysis, Evaluation

Work = TypeVar("Work", Analysis, Evaluation)

_LOST_AFTER = timedelta(seconds=5)


def send_next(pending: QuerySet[Work], task: str, last_served: int | None) -> None:
    """Queue a slice for the next player after `last_served`, unless one is on its way."""
    if not pending.exists():
        return
    with transaction.atomic():
        locks.lock_analysis_queue()
        now = clock.now()
        if pending.filter(slice_sent_at__range=(now - _LOST_AFTER, now)).exists():
            return
        asker = Coalesce("requested_by_id", 0, output_field=BigIntegerField())
        in_turn = pending.order_by(LessThanOrEqual(asker, last_served or 0), asker, "requested_at")
        for pk, number in in_turn.values_list("pk", "slice_number")[:1]:
            unchanged = pending.filter(pk=pk, slice_number=number)
            unchanged.update(slice_number=number + 1, slice_sent_at=now)
            transaction.on_commit(partial(jobs.enqueue, task, queue="thinking"), robust=True)
