from datetime import time
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from api.serializers.base import Flag, Input, Keyword, Moment
from api.serializers.paging import PageQuery
from games.bots.roster import HOUSE_BOTS
from games.engine import Rules
from games.engine.position import MAX_SEATS, MIN_SEATS
from games.snapshot import (
    DEFAULT_TURN_SECONDS,
    MAX_TURN_SECONDS,
    MIN_RATED_TURN_SECONDS,
    Setup,
    Status,
)


def _seat_count(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=MIN_SEATS, max_value=MAX_SEATS, **options)


def _turn_seconds(default: int) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=1,
        max_value=MAX_TURN_SECONDS,
        default=default,
        help_text="The time for a whole turn, tokens included.",
    )


def _house_bots(**options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=Keyword(list(HOUSE_BOTS)), max_length=MAX_SEATS - 1, **options
    )


class RuleOptions(Input):
    two_player_pudding_penalty = Flag(
        default=True, help_text="False: with 2 players, fewest puddings costs nothing."
    )
    forced_wasabi = Flag(default=False, help_text="True: a nigiri must go on a free wasabi.")


class Seek(Input):
    seat_count = _seat_count(default=MIN_SEATS)
    rated = Flag(default=False)
    turn_seconds = _turn_seconds(default=60)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {"setup": _checked(Setup(**attrs))}


class NewMatch(Input):
    seat_count = _seat_count(
        required=False, help_text="By default you, the bots and the invitations, at least 2."
    )
    bots = _house_bots(default=list)
    invite = serializers.ListField(
        child=serializers.CharField(max_length=200),
        max_length=MAX_SEATS - 1,
        default=list,
        help_text="Usernames. Each holds a seat.",
    )
    rated = Flag(default=False)
    rules = RuleOptions(required=False)
    turn_seconds = _turn_seconds(default=DEFAULT_TURN_SECONDS)
    unlisted = Flag(default=False, help_text="Hidden from lists, and open to whoever has the id.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        bots, invite = attrs.pop("bots"), attrs.pop("invite")
        needed = 1 + len(bots) + len(invite)
        seat_count = attrs.pop("seat_count", min(max(needed, MIN_SEATS), MAX_SEATS))
        if needed > seat_count:
            detail = f"You, the bots and the invitations need {needed} seats, not {seat_count}."
            raise ValidationError({"seat_count": detail, "bots" if bots else "invite": "Too many."})
        setup = Setup(seat_count, rules=Rules(**attrs.pop("rules", {})), **attrs)
        return {"setup": _checked(setup), "bots": bots, "invite": invite}


class AddBots(Input):
    bots = _house_bots(
        min_length=1, default=["easy"], help_text="The last one fills all seats that are left."
    )


class MatchListQuery(PageQuery):
    status = Keyword(
        [status.value for status in Status], default=None, help_text="`waiting` is the lobby."
    )
    player = serializers.CharField(default=None, help_text="A username.")
    rated = Flag(default=None, help_text="Only rated matches, or only unrated ones.")
    seat_count = _seat_count(default=None, help_text="Only tables of this size.")
    since = Moment(default=None, help_text="Created at or after this time or date.")
    until = Moment(
        default=None, time_of_a_date=time.max, help_text="Created at or before this time or date."
    )


class MatchQuery(Input):
    ply = serializers.IntegerField(
        min_value=0, default=None, help_text="Show the table as it stood after this many moves."
    )


def _checked(setup: Setup) -> Setup:
    faults = {
        "rules": setup.rules != Rules() and "A rated match uses the default rules.",
        "unlisted": setup.unlisted and "A rated match is listed.",
        "turn_seconds": setup.turn_seconds < MIN_RATED_TURN_SECONDS
        and f"A rated match has turns of {MIN_RATED_TURN_SECONDS} seconds or more.",
    }
    if setup.rated and any(faults.values()):
        raise ValidationError({field: fault for field, fault in faults.items() if fault})
    return setup
