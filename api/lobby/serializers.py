from typing import Any

from api.matches.serializers import (
    house_bots_field,
    seat_count_field,
    turn_seconds_field,
)
from api.serializers import Flag, Input
from games.engine.position import MIN_SEATS
from games.snapshot import (
    Setup,
)


class Seek(Input):
    seat_count = seat_count_field(default=MIN_SEATS)
    rated = Flag(default=False)
    turn_seconds = turn_seconds_field(default=60)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {"setup": Setup(**attrs)}


class AddBots(Input):
    bots = house_bots_field(
        min_length=1, default=["easy"], help_text="The last one fills all seats that are left."
    )
