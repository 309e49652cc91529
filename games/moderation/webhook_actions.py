"""What a moderator can do about webhooks."""

from django.db import transaction

from common.errors import Forbidden
from games.moderation.decision import Decision
from games.moderation.sanctions import check_target
from players.inbox import notices
from players.models import Action, Player, Webhook
from players.ratings import ledger


def check_removal(moderator: Player | None, player: Player) -> None:
    check_target(moderator, player)
    if not Webhook.objects.filter(player=player).exists():
        raise Forbidden(f"{player} has no webhooks.")


@transaction.atomic
def remove_all(decision: Decision, player_id: int) -> None:
    """Switching them off would not hold, as their owner's trial switches one on again."""
    player = ledger.lock_players([player_id])[player_id]  # Waits for one that is being added.
    check_removal(decision.moderator, player)
    _, deleted = Webhook.objects.filter(player=player).delete()
    count = deleted.get(Webhook._meta.label, 0)
    decision.log(Action.Kind.REMOVE_WEBHOOKS, player=player, detail=f"({count} in all)")
    notices.send([player_id], "moderation", what="webhooks_removed")
