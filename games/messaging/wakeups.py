"""Telling web processes that a match has changed. They read what changed from the database."""

import asyncio
import logging
import os
import re
import threading
import time
from collections.abc import Callable
from functools import cache, partial
from queue import SimpleQueue
from typing import NamedTuple

from django.conf import settings
from redis import RedisError
from redis import asyncio as aioredis

from games.messaging import redis_link

logger = logging.getLogger(__name__)

CHANNEL = "sushi-roll:wakeups"
_LINE = re.compile(rb"^(\w+) (\d{1,19})$", re.MULTILINE)
_RETRY_SECONDS = 0.5
_GATHER_SECONDS_EACH = 0.008
_MOST_GATHER_SECONDS = 0.025


class Wakeup(NamedTuple):
    match_id: str
    mover_id: int
    """The player whose turn it now is, or 0."""


_local_listeners: set[Callable[[Wakeup], object]] = set()


def publish(wakeup: Wakeup) -> None:
    if settings.REDIS_URL:
        _outbox(os.getpid()).put(f"{wakeup.match_id} {wakeup.mover_id}")
    for listener in tuple(_local_listeners):
        listener(wakeup)


async def listen(on_wakeup: Callable[[Wakeup], None]) -> None:
    """Call `on_wakeup` in this event loop for every wake-up, until cancelled."""
    await (_listen_to_redis if settings.REDIS_URL else _listen_locally)(on_wakeup)


@cache  # By process id, because a thread does not survive a fork.
def _outbox(pid: int) -> SimpleQueue[str]:
    outbox: SimpleQueue[str] = SimpleQueue()
    threading.Thread(target=_send_all, args=[outbox], name="wakeups", daemon=True).start()
    return outbox


def _send_all(outbox: SimpleQueue[str]) -> None:
    """The first wake-up after a quiet spell goes at once; those of a rush share a message."""
    while True:
        lines = [outbox.get()]
        lines += [outbox.get() for _ in range(outbox.qsize())]
        redis_link.attempt(partial(redis_link.client().publish, CHANNEL, "\n".join(lines)))
        time.sleep(min(_GATHER_SECONDS_EACH * len(lines), _MOST_GATHER_SECONDS))


async def _listen_locally(on_wakeup: Callable[[Wakeup], None]) -> None:
    loop = asyncio.get_running_loop()

    def from_any_thread(wakeup: Wakeup) -> None:
        loop.call_soon_threadsafe(on_wakeup, wakeup)

    _local_listeners.add(from_any_thread)
    try:
        await loop.create_future()
    finally:
        _local_listeners.remove(from_any_thread)


async def _listen_to_redis(on_wakeup: Callable[[Wakeup], None]) -> None:
    while True:
        redis = aioredis.Redis.from_url(
            settings.REDIS_URL, socket_connect_timeout=2, socket_timeout=None, socket_keepalive=True
        )
        try:
            async with redis, redis.pubsub(ignore_subscribe_messages=True) as subscription:
                await subscription.subscribe(CHANNEL)
                async for message in subscription.listen():
                    # Anything else is from another release, and the hub's checks make up for it.
                    for match_id, mover_id in _LINE.findall(message["data"]):
                        on_wakeup(Wakeup(match_id.decode(), int(mover_id)))
        except (RedisError, OSError) as error:
            logger.debug("No wake-ups for now: %s", error)
        await asyncio.sleep(_RETRY_SECONDS)
