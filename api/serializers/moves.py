from functools import cache
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from api.serializers.base import Flag, Input, Keyword
from games.engine import Move, move_from_json
from players.errors import Invalid


class _MoveInput(Input):
    ply = serializers.IntegerField(help_text="Copied from the Match that you are looking at.")


class PickMove(_MoveInput):
    type = Keyword(["pick"])
    die = serializers.IntegerField(help_text="One of `legal.pick`.")
    wasabi = Flag(default=True, help_text="False keeps a nigiri off a free wasabi.")


class MenuMove(_MoveInput):
    type = Keyword(["menu"])
    dice = serializers.ListField(
        child=serializers.IntegerField(), max_length=30, help_text="One or more of `legal.menu`."
    )


class ChopsticksMove(_MoveInput):
    type = Keyword(["chopsticks"])
    give = serializers.IntegerField(help_text="One of `legal.chopsticks.give`.")
    take = serializers.IntegerField(help_text="One of `legal.chopsticks.take`.")


MOVE_INPUTS: dict[str, type[Input]] = {
    "pick": PickMove,
    "menu": MenuMove,
    "chopsticks": ChopsticksMove,
}
_MOVE_TYPE = Keyword(list(MOVE_INPUTS))


def read_move(data: dict[str, Any]) -> tuple[int, Move]:
    """The ply and the move in a request body."""
    try:
        move_type = _MOVE_TYPE.to_internal_value(data.get("type"))
    except ValidationError as error:
        raise Invalid("type", f"Use one of {', '.join(MOVE_INPUTS)}.", "invalid_choice") from error
    fields = _validator(move_type).run_validation(data)
    return fields["ply"], move_from_json(fields)


@cache
def _validator(move_type: str) -> Input:
    # Building a serializer's fields costs more than using them, and validation keeps no state.
    return MOVE_INPUTS[move_type]()
