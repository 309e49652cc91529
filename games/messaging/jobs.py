"""Asking the workers for something. Tasks go by name, so services need not import them."""

import logging

from celery import current_app

from games.bots.roster import HOUSE_BOTS
from games.messaging import redis_link

logger = logging.getLogger(__name__)


def enqueue(task: str, *args: object, queue: str = "default", expires: float | None = None) -> bool:
    """False if the broker is away."""
    sent = redis_link.attempt(
        lambda: current_app.send_task(task, args, queue=queue, expires=expires, ignore_result=True)
    )
    return sent is not None


def request_bot_turn(match_id: str, ply: int, bot: str, expires: float | None = None) -> None:
    queue = "thinking" if HOUSE_BOTS[bot].slow else "default"
    enqueue("games.play_bot_turn", match_id, ply, queue=queue, expires=expires)
