"""Reading players."""

from django.db.models import Prefetch, Q, QuerySet
from django.utils import timezone
from oauth2_provider.models import AccessToken, Application

from common.errors import NotFound
from players.models import Block, Player, Token


def player_named(username: str) -> Player:
    player = Player.objects.named(username).first()
    if player is None:
        raise NotFound("No player has that name.")
    return player


def in_good_standing() -> QuerySet[Player]:
    return Player.objects.filter(
        Q(suspended_until=None) | Q(suspended_until__lte=timezone.now()), is_active=True
    )


def live_tokens() -> QuerySet[Token]:
    return Token.objects.filter(Q(expires_at=None) | Q(expires_at__gt=timezone.now()))


def authorised_by(player_id: int) -> QuerySet[Application]:
    """Applications that hold tokens of the player, each with those tokens as `held`."""
    # An expired access token stays for as long as its refresh token can replace it.
    held = AccessToken.objects.filter(user=player_id)
    applications: QuerySet[Application] = Application.objects.select_related("user")
    return applications.filter(pk__in=held.values("application")).prefetch_related(
        Prefetch("accesstoken_set", held, to_attr="held")
    )


def avoided_by(player_id: int) -> set[int]:
    """Everybody whom the player blocks or is blocked by."""
    blocks = Block.objects.filter(Q(blocker=player_id) | Q(blocked=player_id))
    return {pk for pair in blocks.values_list("blocker", "blocked") for pk in pair} - {player_id}
