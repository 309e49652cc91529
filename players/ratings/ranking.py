"""The leaderboard. Equal ratings share a rank: ranks run 1, 1, 3."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Func, IntegerField, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce, Floor
from django.utils import timezone

from players import elo
from players.models import Player, RatingBand
from players.models.player import MAYBE_UNRANKED
from players.selectors import in_good_standing


class Leaderboard(NamedTuple):
    """Everybody in good standing with a rated match, or some of them, ranked among themselves."""

    kind: str | None = None
    provisional: bool | None = None

    def players(self, after: tuple[float, int] | None = None) -> QuerySet[Player]:
        """Best first, from just below the entry with this rating and id."""
        players = in_good_standing().filter(rated_matches__gt=0).order_by("-rating", "pk")
        if self.kind is not None:
            players = players.filter(kind=self.kind)
        if self.provisional is not None:
            settled = Q(rated_matches__gte=elo.PROVISIONAL_MATCHES)
            players = players.filter(~settled if self.provisional else settled)
        if after is not None:
            rating, pk = after
            players = players.filter(Q(rating__lt=rating) | Q(pk__gt=pk), rating__lte=rating)
        return players

    def ranks(self, page: Sequence[Player]) -> list[int]:
        """The ranks of consecutive entries."""
        if not page:
            return []
        first = page[0]
        higher = self.count_above(first.rating)
        before = higher + self.players().filter(rating=first.rating, pk__lt=first.pk).count()
        rank_by_rating = {first.rating: higher + 1}
        return [rank_by_rating.setdefault(p.rating, before + n) for n, p in enumerate(page, 1)]

    def count_above(self, rating: float) -> int:
        if self != Leaderboard():
            return self.players().filter(rating__gt=rating).count()
        # Counting players one by one would take longer with every player who joins.
        band = math.floor(rating)
        in_higher_bands = RatingBand.objects.filter(floor__gt=band).aggregate(n=Sum("players"))["n"]
        higher = Player.objects.filter(rated_matches__gt=0, rating__gt=rating)
        in_own_band = higher.filter(rating__lt=band + 1).count()
        return (
            (in_higher_bands or 0)
            + in_own_band
            - higher.filter(MAYBE_UNRANKED, _unranked()).count()
        )


def rank_of(player: Player) -> int | None:
    if not player.rated_matches or player.is_suspended or not player.is_active:
        return None
    return Leaderboard().count_above(player.rating) + 1


def ranks_of(players: Sequence[Player]) -> dict[Player, int | None]:
    """As `rank_of`, for any players in one query."""
    band = Floor(OuterRef("rating"))
    higher = Player.objects.filter(rated_matches__gt=0, rating__gt=OuterRef("rating"))
    above = (
        _total("SUM", "players", RatingBand.objects.filter(floor__gt=band))
        + _total("COUNT", "pk", higher.filter(rating__lt=band + 1))
        - _total("COUNT", "pk", higher.filter(MAYBE_UNRANKED, _unranked()))
    )
    rated = in_good_standing().filter(pk__in=[p.pk for p in players if p.rated_matches])
    ranks = dict(rated.values_list("pk", above + 1))
    return {player: ranks.get(player.pk) for player in players}


def _unranked() -> Q:
    return Q(is_active=False) | Q(suspended_until__gt=timezone.now())


def _total(function: str, column: str, rows: QuerySet[Any]) -> Coalesce:
    # Not an Aggregate, which would group the rows.
    total = Func(column, function=function, output_field=IntegerField())
    return Coalesce(Subquery(rows.values(total=total)), 0)
