from typing import Any

from django.db.models import Prefetch

from games.models import Seat


def seats_in_order(lookup: str) -> "Prefetch[Any]":
    return Prefetch(lookup, Seat.objects.select_related("player").order_by("number"))
