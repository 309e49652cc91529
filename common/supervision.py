"""Keeping a process's background work alive."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

logger = logging.getLogger(__name__)

RESTART_SECONDS = 1.0


async def supervise(*tasks: Callable[[], Awaitable[object]]) -> None:
    """Run the tasks until cancelled. One that fails is logged and started again."""
    await asyncio.gather(*map(_keep_running, tasks))


async def _keep_running(task: Callable[[], Awaitable[object]]) -> None:
    while True:
        try:
            await task()
        except Exception:
            logger.exception("%s has failed, and starts again", task.__qualname__)
        await asyncio.sleep(RESTART_SECONDS)
