"""The `sushi-roll` command, which is `manage.py` installed."""

import sys

from django.conf import settings
from django.core.management import execute_from_command_line, load_command_class

# These work on any machine, so they must need no data folder, key or other setting.
STANDALONE = ("arena", "verify")


def main() -> None:
    if sys.argv[1:] and sys.argv[1] in STANDALONE:
        settings.configure()
        load_command_class("games", sys.argv[1]).run_from_argv(sys.argv)
    else:
        execute_from_command_line()
