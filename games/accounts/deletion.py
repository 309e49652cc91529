"""Deleting an account, and leaving its opponents' histories whole."""

from django.db import transaction

from games.accounts.withdrawal import withdraw
from games.chat.erasure import erase_messages_of
from games.study import evaluations
from players.accounts import lifecycle
from players.inbox import retention
from players.models import Player
from players.people import friends


@transaction.atomic
def delete_account(player: Player) -> None:
    withdraw(player.pk, "resigned")
    erase_messages_of(player.pk)
    friends.forget(player.pk)
    evaluations.cancel_pending(player.pk)
    lifecycle.anonymise(player)
    retention.forget(player.pk)
