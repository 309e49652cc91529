"""Where a player's notices are sent, without anything that would let a reader send there too."""

from typing import Any
from urllib.parse import urlsplit

from django.db.models import OuterRef, Subquery

from players.models import Player, PushSubscription, Webhook, WebhookAttempt


def receivers_of(player: Player) -> dict[str, Any]:
    failures = WebhookAttempt.objects.filter(webhook=OuterRef("pk")).exclude(error="")
    latest = failures.order_by("-pk")[:1]
    webhooks = (
        Webhook.objects.filter(player=player)
        .annotate(failed_at=Subquery(latest.values("at")), status=Subquery(latest.values("status")))
        .order_by("pk")
        .values_list("url", "application__name", "active", "failed_at", "status", named=True)
    )
    return {
        "webhooks": [
            {
                "host": urlsplit(webhook.url).hostname,
                "application": webhook.application__name,
                "active": webhook.active,
                "failed_at": webhook.failed_at,
                "status": webhook.status,
            }
            for webhook in webhooks
        ],
        "subscriptions": len(PushSubscription.objects.filter(player=player).values_list("pk")),
    }
