"""Letting this process's threads write in the order in which they asked."""

from collections import deque
from threading import Lock

from django.db import OperationalError


class WriterQueue:
    """SQLite's waiters sleep and try again, so a thread that writes on and on starves them."""

    def __init__(self) -> None:
        self._guard = Lock()
        self._waiting: deque[Lock] = deque()
        self._taken = False

    def acquire(self, seconds: float) -> None:
        with self._guard:
            if not self._taken:
                self._taken = True
                return
            turn = Lock()
            turn.acquire()
            self._waiting.append(turn)
        if not turn.acquire(timeout=seconds):
            with self._guard:
                if turn in self._waiting:  # Else it came at the last moment.
                    self._waiting.remove(turn)
                    raise OperationalError("database is locked")

    def release(self) -> None:
        with self._guard:
            if self._waiting:
                self._waiting.popleft().release()
            else:
                self._taken = False
