"""The database's side of an attempt: making its message ready, and recording how it went."""

import logging
from collections.abc import Callable
from typing import NamedTuple

from django.db import transaction

from common.database import clock, timeouts
from players.accounts import confirmation, recovery
from players.delivery import notice_mail, pending, push, webhooks
from players.delivery.message import Message, Outcome
from players.models import Delivery

logger = logging.getLogger(__name__)

# Each checks that its delivery is still wanted and allowed, and gives None if it is not.
_MESSAGES: dict[str, Callable[[Delivery], Message | None]] = {
    Delivery.Kind.WEBHOOK: webhooks.message_for,
    Delivery.Kind.PUSH: push.message_for,
    Delivery.Kind.NOTICE_MAIL: notice_mail.message_for,
    Delivery.Kind.CONFIRMATION_MAIL: confirmation.message_for,
    Delivery.Kind.RESET_MAIL: recovery.message_for,
}


class Attempt(NamedTuple):
    delivery: Delivery
    message: Message


def prepare(delivery: Delivery) -> Attempt | None:
    """None if there is nothing to send, and then the claim is ended."""
    try:
        message = _MESSAGES[delivery.kind](delivery)
    except timeouts.UNAVAILABLE:
        raise
    except Exception:
        logger.exception("%s could not be made ready", delivery)
        pending.release(delivery, pending.next_try(delivery, clock.now()))
        return None
    if message is None:
        pending.release(delivery, None)
    return Attempt(delivery, message) if message else None


@transaction.atomic
def record(attempt: Attempt, outcome: Outcome) -> None:
    again = outcome.error and not outcome.final
    retry_at = pending.next_try(attempt.delivery, clock.now()) if again else None
    pending.release(attempt.delivery, retry_at)
    if attempt.message.record:
        attempt.message.record(outcome, retry_at)
