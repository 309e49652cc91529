import sys
from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, transaction

from common.errors import Refusal
from games.moderation import staff
from games.moderation.decision import Decision
from players.accounts import lifecycle
from players.models import Player
from players.selectors import player_named

_DECISION = Decision(None, "From the command line.")


class Command(BaseCommand):
    help = "Make a player a moderator. If nobody has the name, ask for a password and create them."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--retire", action="store_true", help="take the role away instead")

    def handle(self, *args: Any, username: str, retire: bool, **_: Any) -> None:
        try:
            if settings.EMBEDDED:  # The server may never have run.
                call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
            self.stdout.write(_retire(username) if retire else _appoint(username))
        except Refusal as refusal:
            raise CommandError(refusal.detail) from refusal
        except DatabaseError as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(
                f"The database is not ready ({cause}). Has `migrate` run?"
            ) from error


def _retire(username: str) -> str:
    player = player_named(username)
    staff.retire(_DECISION, player.pk)
    return f"{player} is no longer a moderator."


def _appoint(username: str) -> str:
    if player := Player.objects.named(username).first():
        staff.appoint(_DECISION, player.pk)
        # Said, because a stranger may have signed up under the name that the operator wanted.
        joined = f"{player.created_at:%Y-%m-%d}"
        return f"{player}, who signed up on {joined}, is now a moderator, with their own password."
    password = _ask_for_password(username)
    with transaction.atomic():
        player = lifecycle.register(username, password)
        staff.appoint(_DECISION, player.pk)
    return f"Created {player} as a moderator. Sign in at /admin/."


def _ask_for_password(username: str) -> str:
    if not sys.stdin.isatty():
        password = sys.stdin.readline().rstrip("\r\n")
        if not password:
            raise CommandError(
                f"No player is called {username}. To create one, pipe in a password."
            )
        return password
    try:
        password = getpass(f"No player is called {username}. Password for the new account: ")
        if password == getpass("The same again: "):
            return password
    except (EOFError, KeyboardInterrupt) as error:
        raise CommandError("Cancelled.") from error
    raise CommandError("The two passwords differ.")
