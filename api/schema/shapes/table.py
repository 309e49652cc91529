"""The pieces that a Match and its events share."""

from functools import partial
from typing import get_args

from api.schema.shapes.base import Shape, flag, list_of, union, whole, words
from api.serializers.matches import MOVE_INPUTS
from games import snapshot
from games.engine import dice, events

DieKind = words("DieKind", dice.Kind, "White, red, purple, teal and pink, in this order.")
Face = words("Face", dice.Face, "A number counts maki rolls, chopsticks tokens or puddings.")
EndReason = words(
    "EndReason",
    snapshot.EndReason,
    "`completed` and `forfeit` finish a match. `abandoned` (everybody left while it waited), "
    "`expired` and `moderator` abort it.",
)
Auto = words("Auto", get_args(events.Auto), "Why the server made a move on a player's behalf.")
any_move = partial(union, "Move", MOVE_INPUTS.values())


class Rules(Shape):
    """The rule options of a match."""

    two_player_pudding_penalty = flag("False: with 2 players, fewest puddings costs nothing.")
    forced_wasabi = flag("True: a nigiri must go on a free wasabi.")


class Die(Shape):
    """A die, as it lies."""

    id = whole("0 to 29. Moves name dice by it.")
    kind = DieKind()
    face = Face()


class TrayDie(Die):
    """A die that has been picked."""

    on_wasabi = flag("True for a nigiri that scores triple.")


class Belt(Shape):
    """The dice that a seat picks from."""

    red = flag("Each lap starts at the red belt.")
    dice = list_of(Die())


class Tokens(Shape):
    menus = whole("Tokens that re-roll dice of the seat's own belt.")
    chopsticks = whole("Tokens that swap a die with an opponent's.")
    puddings = whole()


class SeatScore(Shape):
    """What one seat's tray scored in a round."""

    seat = whole()
    tray = list_of(TrayDie())
    nigiri = whole()
    maki = whole()
    dumpling = whole()
    tempura = whole()
    sashimi = whole()
    total = whole()


class Round(Shape):
    """A scored round."""

    round = whole("1 to 3.")
    scores = list_of(SeatScore(), "By seat.")


class Standing(Shape):
    """How one seat finished."""

    seat = whole()
    place = whole("From 1. Seats that are level share one.")
    pudding_points = whole()
    token_points = whole()
    score = whole("The final total.")
