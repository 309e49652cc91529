"""This process's use of Redis while somebody is waiting for an answer."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from django.conf import settings
from kombu.exceptions import KombuError
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)
T = TypeVar("T")

_TIMEOUT_SECONDS = 0.25
_REST_SECONDS = 1.0
_resting_until = 0.0


@cache
def client() -> Redis:
    return Redis.from_url(
        settings.REDIS_URL,
        socket_timeout=_TIMEOUT_SECONDS,
        socket_connect_timeout=_TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 0),
    )


def attempt(call: Callable[[], T]) -> T | None:
    """Make a call that needs Redis, or return None.

    After a failure nothing is tried for a second, so a frozen Redis slows few requests.
    """
    global _resting_until
    if time.monotonic() < _resting_until:
        return None
    try:
        return call()
    except (RedisError, KombuError, OSError) as error:
        _resting_until = time.monotonic() + _REST_SECONDS
        logger.warning("Redis is away: %s", error)
        return None
