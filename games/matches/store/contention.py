"""Remembering which matches are locked, so that retries do not tie up a thread each."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError

from common.database import timeouts

_REMEMBER_SECONDS = 10
_timed_out_at: dict[str, float] = {}


@contextmanager
def watching(match_id: str) -> Iterator[bool]:
    """Yield whether this process has lately waited in vain for the match, and note if it does."""
    try:
        yield _is_recent(_timed_out_at.get(match_id))
    except OperationalError as error:
        if timeouts.is_contention(error):
            for other, moment in _timed_out_at.copy().items():
                if not _is_recent(moment):
                    _timed_out_at.pop(other, None)
            _timed_out_at[match_id] = time.monotonic()
        raise
    _timed_out_at.pop(match_id, None)


def _is_recent(moment: float | None) -> bool:
    return moment is not None and time.monotonic() - moment < _REMEMBER_SECONDS
