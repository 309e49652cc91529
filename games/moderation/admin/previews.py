"""What an action would do. `digest` changes with it, so nothing unseen is confirmed."""

import hashlib
from typing import Any

from games.models import Seat
from games.moderation import match_actions
from games.moderation.admin.seats import seats_in_order
from players.models import Player

SHOWN = 50


def void_period(moderator: Player, player: Player, choice: dict[str, Any]) -> dict[str, Any]:
    due, own = match_actions.voidable_seats(moderator.pk, player, **choice)
    rows = list(due.values_list("pk", "rating_change")[: match_actions.VOIDS_AT_ONCE])
    seat_ids = [pk for pk, _ in rows]
    shown = Seat.objects.filter(pk__in=seat_ids[:SHOWN]).order_by("-match_id")
    shown = shown.select_related("match").defer("match__seed")
    return {
        "template": "admin/moderation/_void_preview.html",
        "digest": hashlib.sha256(repr(seat_ids).encode()).hexdigest(),
        "count": len(rows),
        "refund": -sum(change or 0 for _, change in rows) or 0,
        "own": own.count(),
        "seats": shown.prefetch_related(seats_in_order("match__seats")),
        "more": len(rows[SHOWN:]),
    }
