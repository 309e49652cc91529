"""Deleting an account, and leaving its opponents' histories whole."""

from django.db import transaction

from games.accounts.withdrawal import withdraw
from players.accounts import lifecycle
from players.models import Player


@transaction.atomic
def delete_account(player: Player) -> None:
    withdraw(player.pk, "resigned")
    lifecycle.anonymise(player)
