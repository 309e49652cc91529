"""Ending deliveries and receivers: when access is taken back, and when they are too old."""

from datetime import datetime, timedelta

from players.delivery import pending
from players.models import Channels, Delivery, PushSubscription, Webhook, WebhookAttempt
from players.models.channels import new_unsubscribe_key

ATTEMPTS_KEPT = timedelta(days=3)


def stop_everything(player_id: int) -> None:
    """Whoever had the old password may have added a receiver, so none outlives it."""
    Webhook.objects.filter(player=player_id).delete()
    PushSubscription.objects.filter(player=player_id).delete()
    # A reset mail may be for other accounts at the same address too.
    Delivery.objects.filter(player=player_id).exclude(kind=Delivery.Kind.RESET_MAIL).delete()


def stop_application(player_id: int, client_id: str) -> None:
    Webhook.objects.filter(player=player_id, added_by__client_id=client_id).delete()
    PushSubscription.objects.filter(player=player_id, added_by__client_id=client_id).delete()
    Delivery.objects.filter(player=player_id, webhook__application__client_id=client_id).delete()


def forget_address(player_id: int) -> None:
    """The old address's mail can no longer unsubscribe the account either."""
    Channels.objects.filter(pk=player_id).update(
        confirmed_email="", unsubscribe_key=new_unsubscribe_key()
    )


def forget_player(player_id: int) -> None:
    Channels.objects.filter(pk=player_id).delete()
    Delivery.objects.filter(player=player_id).delete()


def clean_up(now: datetime) -> None:
    WebhookAttempt.objects.filter(at__lte=now - ATTEMPTS_KEPT).delete()
    # What a hanging receiver has left waiting so long that it never had its turn.
    Delivery.objects.filter(created_at__lte=now - 2 * pending.LIFETIME).delete()
