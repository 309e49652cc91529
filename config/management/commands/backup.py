from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from config.backups.database_files import copy_database, embedded_database


class Command(BaseCommand):
    help = "Copy the embedded database to a new file. The server may keep running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="where to write the backup")

    def handle(self, *args: Any, file: Path, **_: Any) -> None:
        copy_database(embedded_database(instead="pg_dump"), file)
        self.stdout.write(f"Backed up to {file}.")
