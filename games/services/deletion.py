"""Deleting an account, and leaving its opponents' histories whole."""

from django.db import transaction

from games.services.withdrawal import withdraw
from players.models import Player
from players.services import accounts


@transaction.atomic
def delete_account(player: Player) -> None:
    withdraw(player.pk, "resigned")
    accounts.anonymise(player)
