"""Running Django on a fixed set of threads, and knowing when they are too far behind."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from typing import Any, TypeVar

from django.core.handlers.wsgi import WSGIHandler
from django.http.response import HttpResponseBase

T = TypeVar("T")

THREADS = 4
_LONGEST_WAIT_SECONDS = 2.0
_LONGEST_QUEUE = 4096


class DjangoThreads:
    def __init__(self, application: WSGIHandler) -> None:
        self._application = application
        self._pool = ThreadPoolExecutor(THREADS, "django")
        self._tickets = count()
        self._arrivals: dict[int, float] = {}

    @property
    def overloaded(self) -> bool:
        """Whether the request at the head of the queue has waited too long for a thread."""
        if len(self._arrivals) <= THREADS:
            return False
        head = next(islice(self._arrivals.values(), THREADS, None))
        waited = time.monotonic() - head
        return waited > _LONGEST_WAIT_SECONDS or len(self._arrivals) > _LONGEST_QUEUE

    async def answer(self, environ: dict[str, Any]) -> HttpResponseBase:
        return await self.run(self._answer, environ)

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        ticket = next(self._tickets)
        self._arrivals[ticket] = time.monotonic()
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, function, *args)
        finally:
            del self._arrivals[ticket]

    def _answer(self, environ: dict[str, Any]) -> HttpResponseBase:
        response = self._application(environ, lambda *_: None)  # type: ignore[arg-type]
        if not response.streaming:
            response.close()
        return response
