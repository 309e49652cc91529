from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError

from players.accounts import tokens
from players.models import Player


class Command(changepassword.Command):
    help = "Set a player's password, and revoke their tokens."

    def handle(self, *args: Any, username: str | None, **options: Any) -> str:
        player = Player.objects.named(username or "").filter(is_active=True).first()
        if player is None or player.kind not in (Player.Kind.HUMAN, Player.Kind.BOT):
            raise CommandError("Name an account. Guests and house bots have no password.")
        done = super().handle(*args, username=player.username, **options)
        tokens.revoke_all(player.pk)
        return str(done)
