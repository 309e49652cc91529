"""The ways in which things are broken. Each lasts as long as its `with` block."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import cycle
from threading import Event

from benchmarks.faults.client import Broken
from benchmarks.load import greedy
from devstack.clock import Clock
from devstack.process import Process
from devstack.servers import Redis

Fault = Callable[[], AbstractContextManager[object]]

HOUR = 3600


def redis_faults(redis: Redis) -> dict[str, Fault]:
    return {
        "stop Redis": partial(killed, redis),
        "freeze Redis": partial(frozen, redis),
        "empty Redis": partial(emptied, redis),
    }


def require_running(*processes: Process) -> None:
    """Otherwise the restart after a later fault would hide that one had died of an earlier."""
    for process in processes:
        if not process.running:
            raise Broken(f"a process stopped by itself; see {process.log}")


@contextmanager
def down(process: Process, end: Callable[[], object]) -> Iterator[None]:
    require_running(process)
    end()
    try:
        yield
    finally:
        process.start().wait_ready()


def killed(process: Process) -> AbstractContextManager[None]:
    return down(process, process.kill)


@contextmanager
def frozen(process: Process) -> Iterator[None]:
    process.freeze()
    try:
        yield
    finally:
        process.thaw()


@contextmanager
def emptied(redis: Redis) -> Iterator[None]:
    with redis.client() as client:
        client.flushall()
    yield


def kill_in_turn(processes: Sequence[Process]) -> Fault:
    victims = cycle(processes)
    return lambda: killed(next(victims))


@contextmanager
def running_fast(clock: Clock) -> Iterator[None]:
    clock.step(HOUR)
    try:
        yield
    finally:
        clock.step(-HOUR)


@contextmanager
def set_back(clock: Clock) -> Iterator[None]:
    """It is never put right, so nothing can wait for it to catch up."""
    clock.step(-HOUR)
    yield


@contextmanager
def restarted_in_the_past(process: Process, clock: Clock) -> Iterator[None]:
    with killed(process), set_back(clock):
        yield


@contextmanager
def flooded(ports: Sequence[int]) -> Iterator[None]:
    """One player asks for hints on 200 connections, and heeds no Retry-After."""
    begun, over = Event(), Event()

    async def flood() -> None:
        async with greedy.hints(ports):
            begun.set()
            await asyncio.to_thread(over.wait)

    with ThreadPoolExecutor(1) as thread:
        flooding = thread.submit(asyncio.run, flood())
        flooding.add_done_callback(lambda _: begun.set())
        try:
            begun.wait()
            yield
        finally:
            over.set()
        flooding.result()
