"""The `sushi-roll` command, which is `manage.py` installed."""

import sys

from django.conf import settings
from django.core.management import execute_from_command_line, load_command_class
from django.db import OperationalError, ProgrammingError

from common import __version__
from config.environment import fail

# Listed here, because loading a command for its own help needs every setting to be right.
COMMANDS = {
    "serve": "Run the server",
    "migrate": "Create the database's tables, or bring them up to date",
    "createsuperuser": "Create an account that may do anything in the admin",
    "moderator": "Appoint or retire a moderator",
    "changepassword": "Set a player's password, and revoke their tokens",
    "backup": "Copy the embedded database to a file",
    "restore": "Make a backup the embedded database",
    "import_embedded": "Carry an embedded database into PostgreSQL",
    "audit": "Check every stored match and rating",
    "verify": "Check a match's record against its seed",
    "hint": "Rank the moves of a position",
    "arena": "Play bots against each other, and compare them",
    "train_bots": "Train the house bots' networks",
}
# These work on any machine, so they must need no data folder, key or other setting.
STANDALONE = ("arena", "hint", "verify")


def main() -> None:
    match sys.argv[1:]:
        case [] | ["help" | "--help" | "-h"]:
            print(_overview())
        case ["version"] | ["--version"] | [_, "--version"]:
            print(f"sushi-roll {__version__}")
        case [name, *_] if name in STANDALONE:
            _run_standalone(name, sys.argv)
        case ["help", name] if name in STANDALONE:
            _run_standalone(name, [sys.argv[0], name, "--help"])
        case [name, *arguments]:
            try:
                execute_from_command_line()
            except (OperationalError, ProgrammingError) as error:
                if name not in COMMANDS or "--traceback" in arguments:
                    raise
                cause = str(error).partition("\n")[0]
                advice = "" if name == "migrate" else " Has `sushi-roll migrate` run?"
                fail(f"the database is not ready ({cause}).{advice}")


def _run_standalone(name: str, argv: list[str]) -> None:
    settings.configure()
    load_command_class("games", name).run_from_argv(argv)


def _overview() -> str:
    commands = "\n".join(f"  {name:<17}{purpose}" for name, purpose in COMMANDS.items())
    return (
        f"Usage: sushi-roll COMMAND [options]\n\n{commands}\n\n"
        "`sushi-roll COMMAND --help` gives a command's options.\n"
        "Django's commands work too: `sushi-roll help --commands` lists them all."
    )
