"""Remembering which matches are locked, so that retries do not tie up a thread each."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection

from common.database import timeouts

_REMEMBER_SECONDS = 10
_timed_out_at: dict[str, float] = {}

# The start of another role's transaction is hidden, so it counts as long ago.
_OLD_WRITER = """
SELECT FROM pg_locks LEFT JOIN pg_stat_activity USING (pid)
WHERE relation = 'games_match'::regclass AND mode IN ('RowShareLock', 'RowExclusiveLock')
  AND coalesce(xact_start, '-infinity') < clock_timestamp() - make_interval(secs => %s)"""


@contextmanager
def watching(match_id: str) -> Iterator[bool]:
    """Yield whether a wait for the match would be in vain again, and note one that is.

    Once the long holder is gone, a lock is somebody's brief one, and worth waiting for.
    """
    try:
        lately = _is_recent(_timed_out_at.get(match_id))
        yield lately and has_writer_older_than(timeouts.LOCK_SECONDS)
    except OperationalError as error:
        if timeouts.is_contention(error):
            for other, moment in _timed_out_at.copy().items():
                if not _is_recent(moment):
                    _timed_out_at.pop(other, None)
            _timed_out_at[match_id] = time.monotonic()
        raise
    _timed_out_at.pop(match_id, None)


def has_writer_older_than(seconds: float) -> bool:
    """Whether a transaction that old may hold the row of a match. For PostgreSQL only."""
    with connection.cursor() as cursor:
        cursor.execute(_OLD_WRITER, [seconds])
        return bool(cursor.rowcount)


def _is_recent(moment: float | None) -> bool:
    return moment is not None and time.monotonic() - moment < _REMEMBER_SECONDS
