"""Turning each stored notice into deliveries, in the transaction that stores it."""

from collections.abc import Sequence

from players.delivery import notice_mail, pending, push, webhooks
from players.inbox.notices import on_stored
from players.models import Channels, Notice


@on_stored
def add_deliveries(notices: Sequence[Notice]) -> None:
    chosen = Channels.objects.in_bulk({notice.player_id for notice in notices})
    pending.add(
        [
            *webhooks.deliveries_for(notices),
            *push.deliveries_for(notices, chosen),
            *notice_mail.deliveries_for(notices, chosen),
        ]
    )
