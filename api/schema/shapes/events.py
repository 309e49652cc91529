from typing import Any

from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import Direction

from api.schema.shapes.base import Shape, exactly, flag, list_of, moment, text, union, whole
from api.schema.shapes.matches import Settings
from api.schema.shapes.table import (
    Auto,
    Belt,
    Die,
    DieKind,
    EndReason,
    Face,
    Round,
    Standing,
    Tokens,
)


class _Event(Shape):
    seq = whole("From 1, with no gaps.")
    at = moment()


class CreatedEvent(_Event, Settings):
    """The first event of every match."""

    type = exactly("created")
    invite = list_of(text(), "Player ids.")
    scheme = text("How dice follow from the seed.")
    commitment = text("The SHA-256 of the seed, in hex.")


class _SeatEvent(_Event):
    seat = whole()
    player_id = text()


class JoinedEvent(_SeatEvent):
    """A player took a seat."""

    type = exactly("joined")


class LeftEvent(_SeatEvent):
    """A player left a waiting match."""

    type = exactly("left")


class DeclinedEvent(_SeatEvent):
    """An invited player gave up the seat that was held for them."""

    type = exactly("declined")


class ForfeitedEvent(_SeatEvent):
    """A player is out. If the match goes on, the server picks for that seat."""

    type = exactly("forfeited")
    reason = text("Such as `resigned` or `timeouts`.")


class SeatBelt(Belt):
    """One seat's belt, as rolled."""

    seat = whole()


class SeatTokens(Tokens):
    """What one seat carries into a round."""

    seat = whole()


class _LapEvent(_Event):
    round = whole()
    lap = whole()
    to_move = whole()
    belts = list_of(SeatBelt(), "By seat.")


class RoundStartedEvent(_LapEvent):
    """Trays were cleared, and new belts drawn and rolled."""

    type = exactly("round_started")
    tokens = list_of(SeatTokens(), "By seat.")


class BeltsPassedEvent(_LapEvent):
    """Each belt moved on to the next seat, and its dice were rolled again."""

    type = exactly("belts_passed")


class _MoveEvent(_Event, Tokens):
    ply = whole("The number of moves made before this one.")
    seat = whole()
    auto = Auto(allow_null=True)
    to_move = whole("Who is next, or null if this ended the lap.", null=True)


class PickEvent(_MoveEvent):
    """A die went from belt to tray. The token counts are the seat's afterwards."""

    type = exactly("pick")
    die = whole()
    wasabi = flag("As in the move.")
    kind = DieKind()
    face = Face()
    on_wasabi = flag()


class MenuEvent(_MoveEvent):
    """Dice were re-rolled. The token counts are the seat's afterwards."""

    type = exactly("menu")
    dice = list_of(whole())
    rolled = list_of(Die(), "Those dice, with their new faces.")


class ChopsticksEvent(_MoveEvent):
    """Two dice changed belts. The token counts are the seat's afterwards."""

    type = exactly("chopsticks")
    give = whole()
    take = whole()
    opponent = whole("The seat whose die was taken.")
    gave = Die()
    took = Die()


class RoundScoredEvent(_Event, Round):
    """The trays were scored."""

    type = exactly("round_scored")


class _LastEvent(_Event):
    end_reason = EndReason()
    seed = text("In hex.")


class FinishedEvent(_LastEvent):
    """The last event of a match that has a result."""

    type = exactly("finished")
    result = list_of(Standing(), "By seat.")


class AbortedEvent(_LastEvent):
    """The last event of a match that has none."""

    type = exactly("aborted")


class UnknownEvent(_Event):
    """An event of a type that was added after this document was written. Skip it."""

    type = text()


class Event(Shape):
    """Something that happened in a match. Events are never altered."""

    members = (
        CreatedEvent,
        JoinedEvent,
        LeftEvent,
        DeclinedEvent,
        RoundStartedEvent,
        PickEvent,
        MenuEvent,
        ChopsticksEvent,
        BeltsPassedEvent,
        RoundScoredEvent,
        ForfeitedEvent,
        FinishedEvent,
        AbortedEvent,
    )


class _EventSchema(OpenApiSerializerExtension):
    """A union with one more member for all other types, so generated clients survive new ones."""

    target_class = Event

    def map_serializer(self, auto_schema: AutoSchema, direction: Direction) -> dict[str, Any]:
        known = auto_schema._map_serializer(union("Event", Event.members), direction)
        unknown = auto_schema.resolve_serializer(UnknownEvent, direction)
        unknown.schema["properties"]["type"]["not"] = {"enum": [*known["discriminator"]["mapping"]]}
        return {**known, "oneOf": [*known["oneOf"], unknown.ref], "description": Event.__doc__}
