"""What a view asks the gateway to wait for before, or after, its answer goes out."""

from typing import NamedTuple

from django.http import HttpResponse
from django.http.response import HttpResponseBase

from api.auth import Caller


class StreamHold(NamedTuple):
    """Send the answer, then everything after `seq` as it happens."""

    caller: Caller | None
    match_id: str
    seq: int
    waits_in_it: bool


class EventsHold(NamedTuple):
    """Wait for an event after `seq`."""

    caller: Caller | None
    match_id: str
    seq: int
    seconds: float
    limit: int
    url: str


class TurnHold(NamedTuple):
    """Wait for the caller's turn in one match, or its end."""

    caller: Caller | None
    match_id: str
    seq: int
    seconds: float


class TurnsHold(NamedTuple):
    """Wait for the caller's turn in any match."""

    caller: Caller
    seconds: float


Hold = StreamHold | EventsHold | TurnHold | TurnsHold


def hold(response: HttpResponse, until: Hold) -> HttpResponse:
    response.hold = until  # type: ignore[attr-defined]
    return response


def hold_of(response: HttpResponseBase) -> Hold | None:
    return getattr(response, "hold", None)
