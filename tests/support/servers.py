"""An embedded server that need not migrate, which is most of the time that a first start takes."""

import shutil
import tempfile
from functools import cache
from pathlib import Path

from devstack import service

_DATABASE = "sushi-roll.sqlite3"


@cache
def _migrated():
    folder = tempfile.TemporaryDirectory()
    service.manage(service.environment(SUSHI_DATA_DIR=folder.name), "migrate").check_returncode()
    return folder


def embedded(folder, **settings):
    server = service.embedded(folder, **settings)
    shutil.copy(Path(_migrated().name) / _DATABASE, folder)
    return server
