"""A psycopg connection that gives up on a server that has fallen silent."""

import time
from collections.abc import Generator
from contextlib import suppress
from typing import Any, TypeVar

import psycopg

from common.database import timeouts

T = TypeVar("T")

_CANCEL_SECONDS = 0.5
_SUSPECT_ANSWER_SECONDS = 1.5


class _NoAnswer(psycopg.OperationalError):
    pass


class TimedConnection(psycopg.Connection[Any]):
    """TCP's own time-outs miss a frozen server, and a relay that accepts data and drops it."""

    _last_silence = 0.0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._opened = time.monotonic()

    @property
    def suspect(self) -> bool:
        """Whether another connection has fallen silent since this one was opened.

        What cut that one has probably cut them all, and finding out one by one would take long.
        """
        return self._opened < TimedConnection._last_silence

    def wait(self, gen: Generator[Any, Any, T], *args: Any, **kwargs: Any) -> T:
        try:
            return super().wait(self._timed(gen), *args, **kwargs)
        except _NoAnswer:
            if not self.suspect:
                TimedConnection._last_silence = time.monotonic()
            # Behind PgBouncer the statement may be running with no time-out of the server's.
            with suppress(psycopg.Error):
                self.cancel_safe(timeout=_CANCEL_SECONDS)
            self.pgconn.finish()
            raise

    def _timed(self, steps: Generator[Any, Any, T]) -> Generator[Any, Any, T]:
        """Psycopg resumes the steps several times a second, with nothing ready if it must."""
        began = time.monotonic()
        try:
            wanted = next(steps)
            while True:
                ready = yield wanted
                limit = _SUSPECT_ANSWER_SECONDS if self.suspect else timeouts.ANSWER_SECONDS
                if not ready and time.monotonic() - began > limit:
                    raise _NoAnswer(f"no answer in {limit} s")
                wanted = steps.send(ready)
        except StopIteration as done:
            return done.value  # type: ignore[no-any-return]
