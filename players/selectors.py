"""Reading players."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from players.errors import NotFound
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


def avoided_by(player_id: int) -> set[int]:
    """Everybody whom the player blocks or is blocked by."""
    blocks = Block.objects.filter(Q(blocker=player_id) | Q(blocked=player_id))
    return {pk for pair in blocks.values_list("blocker", "blocked") for pk in pair} - {player_id}
