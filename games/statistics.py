"""A player's record, from their tallies and seats."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Count, F, FilteredRelation, Q

from games.models import Seat, Tally
from players.models import Player


def player_statistics(player: Player) -> dict[str, Any]:
    tallies = list(player.tallies.order_by("seat_count"))
    return {
        **_summary(tallies),
        "by_seat_count": [{"seat_count": t.seat_count, **_summary([t])} for t in tallies],
    }


def head_to_head(player: Player, opponent: Player) -> dict[str, int]:
    """How often the player placed above, level with and below the opponent."""
    their_seat = FilteredRelation("match__seats", condition=Q(match__seats__player=opponent))
    theirs = F("theirs__place")
    meetings = Seat.objects.annotate(theirs=their_seat).filter(
        player=player, theirs__place__isnull=False, match__unlisted=False
    )
    return meetings.aggregate(
        matches=Count("pk"),
        wins=Count("pk", filter=Q(place__lt=theirs)),
        draws=Count("pk", filter=Q(place=theirs)),
        losses=Count("pk", filter=Q(place__gt=theirs)),
    )


def _summary(tallies: Sequence[Tally]) -> dict[str, Any]:
    completed = sum(tally.completed for tally in tallies)
    points = {
        source: sum(getattr(tally, source) for tally in tallies) / completed if completed else 0.0
        for source in Tally.POINT_SOURCES
    }
    return {
        "matches": sum(tally.matches for tally in tallies),
        "wins": sum(tally.wins for tally in tallies),
        "completed": completed,
        "mean_score": sum(points.values()) if completed else None,
        "best_score": max(
            (t.best_score for t in tallies if t.best_score is not None), default=None
        ),
        "mean_points": points,
    }
