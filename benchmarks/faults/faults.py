"""The ways in which things are broken. Each lasts as long as its `with` block."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import cycle

from benchmarks.faults.client import Broken
from devstack.process import Process
from devstack.servers import Redis
from devstack.service import Cluster

Fault = Callable[[], AbstractContextManager[None]]


def cluster_faults(cluster: Cluster) -> dict[str, Fault]:
    return {
        "kill a web server": _kill_in_turn(cluster.webs),
        "kill a worker": _kill_in_turn(cluster.workers),
        "kill beat": partial(killed, cluster.beat),
        **redis_faults(cluster.redis),
        "crash PostgreSQL": partial(down, cluster.postgres, cluster.postgres.crash),
    }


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


def _kill_in_turn(processes: Sequence[Process]) -> Fault:
    victims = cycle(processes)
    return lambda: killed(next(victims))
