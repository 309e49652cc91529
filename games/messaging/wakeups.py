"""Telling web processes that a match has changed. They read what changed from the database."""

import asyncio
import logging
from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from redis import RedisError
from redis import asyncio as aioredis

from games.messaging import redis_link

logger = logging.getLogger(__name__)

_CHANNEL = "sushi-roll:wakeups"
_RETRY_SECONDS = 0.5


class Wakeup(NamedTuple):
    match_id: str
    mover_id: int
    """The player whose turn it now is, or 0."""


_local_listeners: set[Callable[[Wakeup], object]] = set()


def publish(wakeup: Wakeup) -> None:
    if settings.REDIS_URL:
        message = f"{wakeup.match_id} {wakeup.mover_id}"
        redis_link.attempt(lambda: redis_link.client().publish(_CHANNEL, message))
    for listener in tuple(_local_listeners):
        listener(wakeup)


async def listen(on_wakeup: Callable[[Wakeup], None]) -> None:
    """Call `on_wakeup` in this event loop for every wake-up, until cancelled."""
    await (_listen_to_redis if settings.REDIS_URL else _listen_locally)(on_wakeup)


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
                await subscription.subscribe(_CHANNEL)
                async for message in subscription.listen():
                    match_id, mover_id = message["data"].decode().split()
                    on_wakeup(Wakeup(match_id, int(mover_id)))
        except (RedisError, OSError) as error:
            logger.debug("No wake-ups for now: %s", error)
        await asyncio.sleep(_RETRY_SECONDS)
