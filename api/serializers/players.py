from typing import Any

from rest_framework import serializers

from api.serializers.base import Flag, Input, Keyword, password_field
from api.serializers.paging import Cursor, PageQuery
from games.public import iso_time
from players.models import Player, RatingEntry, Scope, Token


def _scopes_field() -> serializers.ListField:
    return serializers.ListField(
        child=Keyword(Scope.values),
        min_length=1,
        default=Scope.values,
        help_text="What the token may do. By default, everything.",
    )


class NewAccount(Input):
    username = serializers.CharField(help_text="2 to 30 letters, digits, `_`, `-` or `.`.")
    password = password_field(help_text="At least 8 characters, and not a common one.")
    bot = Flag(default=False, help_text="True if a program will play as this account.")


class SignUp(NewAccount):
    scopes = _scopes_field()


class SignIn(Input):
    username = serializers.CharField(max_length=200)
    password = password_field()
    name = serializers.CharField(
        max_length=60, default="", allow_blank=True, help_text="To tell your tokens apart."
    )
    scopes = _scopes_field()
    expires_in = serializers.IntegerField(
        min_value=1,
        max_value=10 * 365 * 86400,
        required=False,
        help_text="Seconds. By default, never.",
    )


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


def token_json(token: Token) -> dict[str, Any]:
    return {
        "id": str(token.pk),
        "name": token.name,
        "scopes": token.scopes.split(),
        "created_at": iso_time(token.created_at),
        "expires_at": iso_time(token.expires_at),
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
