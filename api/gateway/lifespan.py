"""What a web process does beside answering: the hub, the heartbeat, and stopping promptly."""

import asyncio
import gc
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any

from django.db import DatabaseError, InterfaceError, connections
from django.urls import get_resolver

from api.gateway.exchange import Receive, Send
from api.live.hub import Hub
from games.messaging import move_counts
from games.services import clocks

logger = logging.getLogger(__name__)


async def run_lifespan(hub: Hub, receive: Receive, send: Send) -> None:
    await receive()
    get_resolver().url_patterns  # noqa: B018 - imports every view now, not on the first request
    gc.freeze()  # What start-up built stays for good; the collector need not keep walking it.
    loop = asyncio.get_running_loop()
    hub_task = asyncio.create_task(hub.run())
    # Uvicorn waits for open requests before it reports the shutdown, and streams never end.
    _on_stop_signal(lambda: loop.call_soon_threadsafe(hub.close))
    stopping = threading.Event()
    # Time is given back before the first request can see a deadline that is about to move.
    await asyncio.to_thread(_beat_once, close=True)
    threading.Thread(target=_beat, args=[stopping], name="heartbeat", daemon=True).start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    stopping.set()
    hub_task.cancel()
    move_counts.flush()
    await send({"type": "lifespan.shutdown.complete"})


def _on_stop_signal(callback: Callable[[], object]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):

        def handler(n: int, frame: FrameType | None, then: Any = signal.getsignal(number)) -> None:  # noqa: B008
            callback()
            then(n, frame)

        signal.signal(number, handler)


def _beat(stopping: threading.Event) -> None:
    supervisor = multiprocessing.parent_process()
    while not stopping.wait(clocks.BEAT_SECONDS):
        if supervisor and not supervisor.is_alive():
            # `serve` was killed. Staying would keep its port from the next one.
            return os.kill(os.getpid(), signal.SIGTERM)
        _beat_once()
    return None


def _beat_once(*, close: bool = False) -> None:
    try:
        clocks.beat()
    except (DatabaseError, InterfaceError) as error:
        logger.debug("No heartbeat: %s", error)
        close = True
    if close:
        connections.close_all()
