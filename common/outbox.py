"""Work that must follow a commit exactly once, whatever is killed in between.

An entry is written in the transaction that causes it. A worker claims it, runs its handler and
deletes it in one more transaction, so a handler does database work only, and does it briefly.
"""

import logging
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Generic, ParamSpec

from django.db import connection, transaction
from django.db.models import Q, QuerySet

from common import jobs
from common.database import clock, timeouts
from common.database.prepared import database, fetch
from common.models import AT_ONCE, OutboxEntry

logger = logging.getLogger(__name__)
P = ParamSpec("P")

ATTEMPTS = 5
_WORK_SECONDS = 0.2
_handlers: dict[str, Callable[..., None]] = {}
# By hand, as building them with the ORM took a fifth of an entry's time.
_FIRST_DUE = """
SELECT * FROM common_outboxentry entry WHERE due_at <= %s AND NOT EXISTS (
  SELECT 1 FROM common_outboxentry earlier WHERE NOT (earlier.key = '')
    AND earlier.key = entry.key AND earlier.id < entry.id AND earlier.due_at IS NOT NULL)
ORDER BY due_at, id LIMIT 1"""
_DELETE = "DELETE FROM common_outboxentry WHERE id = %s RETURNING id"


@dataclass(frozen=True)
class Handler(Generic[P]):
    name: str

    def entry(self, key: str, /, *args: P.args, **kwargs: P.kwargs) -> OutboxEntry:
        """A call with JSON arguments, made after the earlier ones of the same `key`, if any."""
        return OutboxEntry(handler=self.name, key=key, payload={"args": args, "kwargs": kwargs})

    def entry_at(self, moment: datetime, /, *args: P.args, **kwargs: P.kwargs) -> OutboxEntry:
        """A call for later. It keeps no order, so it holds up nothing meanwhile."""
        entry = self.entry("", *args, **kwargs)
        entry.due_at = moment
        return entry


def handler(name: str) -> Callable[[Callable[P, None]], Handler[P]]:
    """Register a function. Stored entries hold its name, so that must never change."""

    def register(function: Callable[P, None]) -> Handler[P]:
        _handlers[name] = function
        return Handler(name)

    return register


def add(entries: Iterable[OutboxEntry]) -> None:
    """Store entries in the current transaction."""
    if any(entry.due_at == AT_ONCE for entry in OutboxEntry.objects.bulk_create(entries)):
        transaction.on_commit(_wake_a_worker, robust=True)


def work() -> None:
    """Handle what is due for a moment, then go to the back of the queue behind bots and clocks."""
    until = time.monotonic() + _WORK_SECONDS
    while handle_next():
        if time.monotonic() > until:
            return _wake_a_worker()
    return None


def handle_next() -> bool:
    """False if nothing is due."""
    now, entry = clock.now(), None
    try:
        with transaction.atomic():
            entry = _first_due(now, claim=True)
            if entry is None:
                return False
            _handlers[entry.handler](*entry.payload["args"], **entry.payload["kwargs"])
            fetch(database(), _DELETE, [entry.pk])
    except Exception as error:
        no_database = isinstance(error, timeouts.UNAVAILABLE) and not timeouts.is_contention(error)
        if entry is None or no_database:
            raise
        _put_off(entry, error, now)
    return True


def wake_if_due() -> None:
    """For entries whose time has come, and those whose message was lost."""
    now = clock.now()
    # Only a retry waits under a key. Once due it takes its old place, or a backlog would starve it.
    retries = OutboxEntry.objects.filter(~Q(key=""), due_at__gt=AT_ONCE)
    # None waits this long unless the clock has been set back.
    ready = retries.exclude(due_at__range=(now, now + _retry_delay(ATTEMPTS)))
    if ready.exists():
        ready.update(due_at=AT_ONCE)
    if _first_due(now, claim=False):
        _wake_a_worker()


def set_aside() -> QuerySet[OutboxEntry]:
    return OutboxEntry.objects.filter(due_at=None)


def retry_set_aside() -> None:
    """Give each one more try, as a bug may have been mended since."""
    set_aside().update(due_at=AT_ONCE)


def _first_due(now: datetime, *, claim: bool) -> OutboxEntry | None:
    claim = claim and connection.features.has_select_for_update_skip_locked
    sql = f"{_FIRST_DUE} FOR UPDATE SKIP LOCKED" if claim else _FIRST_DUE
    moment = connection.ops.adapt_datetimefield_value(now)
    return next(iter(OutboxEntry.objects.raw(sql, [moment])), None)


def _put_off(entry: OutboxEntry, error: Exception, now: datetime) -> None:
    failures = entry.failures
    if not timeouts.is_contention(error):  # Waiting in vain for a lock is no fault of its own.
        if not failures:
            logger.error("Outbox entry %d (%s) has failed", entry.pk, entry.handler, exc_info=error)
        failures = min(failures + 1, ATTEMPTS)
    due_at = None if failures == ATTEMPTS else now + _retry_delay(failures)
    OutboxEntry.objects.filter(pk=entry.pk).update(failures=failures, due_at=due_at)


def _retry_delay(failures: int) -> timedelta:
    return timedelta(seconds=2**failures)


def _wake_a_worker() -> None:
    jobs.enqueue("games.work_on_outbox")
