from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.backups.database_files import copy_database, embedded_database


class Command(BaseCommand):
    help = "Make a backup the embedded database, in a data folder that has none."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `backup` wrote")

    def handle(self, *args: Any, file: Path, **_: Any) -> None:
        database = embedded_database(instead="pg_restore")
        # A log left by another database would be played into the restored one.
        if remains := sorted(database.parent.glob(f"{database.name}*")):
            raise CommandError(
                f"{remains[0]} exists. Stop the server and move its folder aside,"
                " or name a new one in SUSHI_DATA_DIR."
            )
        copy_database(file, database)
        self.stdout.write(f"Restored to {database}.")
