"""Reading a chat."""

from collections.abc import Collection

from django.db.models import QuerySet

from games.errors import MatchNotFound, NotSeated
from games.models import Chat, ChatMessage, Match, Seat
from players.models import Block


def require_seat(match_id: str, player_id: int) -> None:
    if not Seat.objects.filter(match__public_id=match_id, player=player_id).exists():
        raise NotSeated if Match.objects.filter(public_id=match_id).exists() else MatchNotFound


def messages_for(reader_id: int, match_id: str, after: int) -> QuerySet[ChatMessage]:
    """Oldest first. What a deleted account wrote is kept for open reports alone."""
    return (
        ChatMessage.objects.filter(chat=match_id, seq__gt=after, removed=False)
        .filter(player__is_active=True)
        .exclude(player__in=Block.objects.filter(blocker=reader_id).values("blocked"))
        .order_by("seq")
    )


def latest_seqs(match_ids: Collection[str]) -> dict[str, int]:
    return dict(Chat.objects.filter(match__in=match_ids).values_list("match", "seq"))
