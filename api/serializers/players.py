from typing import Any

from rest_framework import serializers

from api.serializers.base import Flag, Input, Keyword
from api.serializers.paging import Cursor, PageQuery
from games.public import iso_time
from players.models import Player, RatingEntry


class LeaderboardQuery(PageQuery):
    cursor = Cursor(rated=True)
    kind = Keyword(Player.Kind.values, default=None, help_text="Only players of this kind.")
    provisional = Flag(
        default=None, help_text="False leaves out those with under 20 rated matches."
    )


class StatisticsQuery(Input):
    versus = serializers.CharField(default=None, help_text="A username, for a head-to-head record.")


def player_json(player: Player, rank: int | None) -> dict[str, Any]:
    return {
        "id": str(player.pk),
        "username": player.username,
        "kind": player.kind,
        "rating": player.rating,
        "rated_matches": player.rated_matches,
        "provisional": player.provisional,
        "rank": rank,
        "finished_share": player.finished_share,
        "suspended": player.is_suspended,
        "created_at": iso_time(player.created_at),
    }


def rating_entry_json(entry: RatingEntry) -> dict[str, Any]:
    return {
        "match": entry.match,
        "kind": entry.kind,
        "before": entry.before,
        "after": entry.after,
        "change": entry.change,
        "at": iso_time(entry.at),
    }
