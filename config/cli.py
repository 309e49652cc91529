"""The `sushi-roll` command, which is `manage.py` installed."""

from django.core.management import execute_from_command_line


def main() -> None:
    execute_from_command_line()
