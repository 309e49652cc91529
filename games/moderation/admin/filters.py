"""Filters and searches that an index can answer."""

from collections.abc import Mapping
from typing import Any

from django.contrib import admin
from django.db import connection
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.moderation.visibility import has_seat
from players import usernames
from players.models import Player, RetiredName


class ChoiceFilter(admin.SimpleListFilter):
    """Offers `options`, which map each value of the parameter's field to its label."""

    options: Mapping[str, str]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(self.options.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        value = self.value()
        return queryset.filter(Q((str(self.parameter_name), value))) if value else queryset


def name_starts_with(typed: str) -> Q:
    key = usernames.lookup_key(typed)
    # SQLite's LIKE uses no index. A range does, but only there is it sure to be in byte order.
    if connection.vendor == "sqlite":
        return Q(username_key__range=(key, key + "\U0010ffff"))
    return Q(username_key__gte=key, username_key__startswith=key)


def involving(rows: QuerySet[Any], typed: str, other_party: str) -> QuerySet[Any]:
    """The reports or log entries about a match or a tournament, or a player or their matches.

    Also those that have the player as `other_party`.
    """
    if not typed:
        return rows
    if ids := player_ids_named(typed):
        return rows.filter(Q(player__in=ids) | Q((f"{other_party}__in", ids)) | has_seat(*ids))
    public_id = match_id_in(typed) or typed
    return rows.filter(Q(match=public_id) | Q(tournament=public_id))


def player_ids_named(typed: str) -> list[int]:
    """Whoever has the name, and then whoever had it."""
    return [*Player.objects.named(typed).values_list("pk", flat=True), *formerly_named(typed)]


def formerly_named(typed: str) -> list[int]:
    retired = RetiredName.objects.filter(username_key=usernames.lookup_key(typed))
    return list(retired.values_list("player", flat=True))


def match_id_in(typed: str) -> str:
    """A match's id, from itself or from an address that ends in it."""
    return typed.strip().rstrip("/").rpartition("/")[2].lower()
