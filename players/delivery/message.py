"""What a channel hands to the sender, and what comes back."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple


class Outcome(NamedTuple):
    error: str = ""
    """Empty if the message arrived. Always our own words, never the receiver's."""
    status: int | None = None
    final: bool = False
    """Whether trying again is of no use."""


class Message(NamedTuple):
    send: Callable[[], Outcome]
    """It may wait on the network, and never uses the database."""
    record: Callable[[Outcome, datetime | None], None] | None = None
    """Given the outcome, and the time of the retry if there will be one, in a transaction."""
