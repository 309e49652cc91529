"""Running Django on a fixed set of threads, which callers take turns at."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.core.handlers.wsgi import WSGIHandler
from django.http.response import HttpResponseBase

from api.gateway.callers import Callers
from api.gateway.exchange import Exchange

T = TypeVar("T")

THREADS = 4
THREADS_PER_CALLER = 2
_LONGEST_WAIT_SECONDS = 2.0
_LONGEST_QUEUE = 4096
_LONGEST_OWN_WAIT_SECONDS = 5.0
_LONGEST_OWN_QUEUE = 1000
_URGENT = object()


class _Queue:
    """One caller's requests that wait for a thread, each with when it came."""

    def __init__(self) -> None:
        self.requests: deque[tuple[float, asyncio.Future[None]]] = deque()
        self.unserved_since = time.monotonic()


class DjangoThreads:
    def __init__(self, application: WSGIHandler) -> None:
        self._application = application
        self._pool = ThreadPoolExecutor(THREADS, "django")
        self._callers = Callers()
        self._running: Counter[Hashable] = Counter()
        self._free = THREADS
        # In the order in which they are served: a caller who gets a thread goes to the back.
        self._queues: dict[Hashable, _Queue] = {}
        self._waiting = 0

    @property
    def overloaded(self) -> bool:
        """Whether callers wait too long for their turns. One long queue does not make it so."""
        if self._free or not self._queues:
            return False
        first = self._queues[self._next_caller() or next(iter(self._queues))]
        waited = time.monotonic() - first.unserved_since
        return waited > _LONGEST_WAIT_SECONDS or self._waiting > _LONGEST_QUEUE

    def is_far_behind(self, exchange: Exchange, since: float) -> bool:
        """Whether this caller's own queue is too long to add to. Waiting counts from `since`."""
        queue = self._queues.get(self._callers.of(exchange)) if self._queues else None
        if queue is None:
            return False
        waited = time.monotonic() - max(queue.requests[0][0], since)
        return waited > _LONGEST_OWN_WAIT_SECONDS or len(queue.requests) >= _LONGEST_OWN_QUEUE

    async def answer(self, exchange: Exchange) -> HttpResponseBase:
        return await self.run(exchange, self._answer, exchange)

    async def run(self, exchange: Exchange, function: Callable[..., T], *args: Any) -> T:
        """Call `function` on a thread, in the turn of whoever sent `exchange`."""
        caller = self._callers.of(exchange)
        await self._acquire(caller)
        if (known := self._callers.of(exchange)) != caller:  # Its token was checked meanwhile.
            self._release(caller)
            await self._acquire(caller := known)
        try:
            return await self._on_a_thread(function, *args)
        finally:
            # A token that proves good was no turn of its address's, which may hold a whole club.
            if caller in self._queues and self._callers.of(exchange) != caller:
                self._queues = {caller: self._queues[caller]} | self._queues
            self._release(caller)

    async def run_next(self, function: Callable[[], T]) -> T:
        """Call `function` on the next thread that is free, ahead of every caller."""
        await self._acquire(_URGENT)
        try:
            return await self._on_a_thread(function)
        finally:
            self._release(_URGENT)

    def _on_a_thread(self, function: Callable[..., T], *args: Any) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._pool, function, *args)

    async def _acquire(self, caller: Hashable) -> None:
        if self._free and self._running[caller] < THREADS_PER_CALLER:
            return self._occupy(caller)
        turn = asyncio.get_running_loop().create_future()
        self._queues.setdefault(caller, _Queue()).requests.append((time.monotonic(), turn))
        self._waiting += 1
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._release(caller)
            raise

    def _occupy(self, caller: Hashable) -> None:
        self._free -= 1
        self._running[caller] += 1

    def _release(self, caller: Hashable) -> None:
        self._free += 1
        self._running[caller] -= 1
        if not self._running[caller]:
            del self._running[caller]
        while self._free and (following := self._next_caller()):
            queue = self._queues.pop(following)
            _, turn = queue.requests.popleft()
            self._waiting -= 1
            if queue.requests:
                queue.unserved_since = time.monotonic()
                self._queues[following] = queue
            if not turn.cancelled():
                self._occupy(following)
                turn.set_result(None)

    def _next_caller(self) -> Hashable | None:
        if _URGENT in self._queues:
            return _URGENT
        return next((c for c in self._queues if self._running[c] < THREADS_PER_CALLER), None)

    def _answer(self, exchange: Exchange) -> HttpResponseBase:
        environ = exchange.environ()
        response = self._application(environ, lambda *_: None)  # type: ignore[arg-type]
        self._callers.learn(exchange, environ)
        if not response.streaming:
            response.close()
        return response
