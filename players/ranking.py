"""The leaderboard. Equal ratings share a rank: ranks run 1, 1, 3."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from players import elo
from players.models import Player
from players.selectors import in_good_standing


def leaderboard(kind: str | None = None, provisional: bool | None = None) -> QuerySet[Player]:
    players = in_good_standing().filter(rated_matches__gt=0).order_by("-rating", "pk")
    if kind is not None:
        players = players.filter(kind=kind)
    if provisional is not None:
        settled = Q(rated_matches__gte=elo.PROVISIONAL_MATCHES)
        players = players.filter(~settled if provisional else settled)
    return players


def below(board: QuerySet[Player], rating: float, player_id: int) -> QuerySet[Player]:
    """The part of `board` that follows the given entry."""
    return board.filter(Q(rating__lt=rating) | Q(pk__gt=player_id), rating__lte=rating)


def ranks(board: QuerySet[Player], page: Sequence[Player]) -> list[int]:
    """The ranks on `board` of consecutive entries."""
    if not page:
        return []
    first = page[0]
    higher = board.filter(rating__gt=first.rating).count()
    before = higher + board.filter(rating=first.rating, pk__lt=first.pk).count()
    rank_by_rating = {first.rating: higher + 1}
    return [rank_by_rating.setdefault(p.rating, before + n) for n, p in enumerate(page, 1)]


def rank_of(player: Player) -> int | None:
    if not player.rated_matches or player.is_suspended or not player.is_active:
        return None
    return leaderboard().filter(rating__gt=player.rating).count() + 1
