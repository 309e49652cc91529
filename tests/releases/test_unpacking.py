"""The other tests mean something only if the release is what runs."""

import subprocess

import pytest

from devstack.process import MissingProgram
from devstack.release import CURRENT, unpacked_release
from devstack.service import environment, program

PRINT_FILES = """
import sys, tests.support.clients
for name, module in list(sys.modules.items()):
    if name.partition(".")[0] in ("api", "config", "games", "players", "tests"):
        print(module.__file__)
"""


def test_the_installed_command_runs_only_the_release_even_from_this_checkout(release, tmp_path):
    settings = {"SUSHI_DATA_DIR": str(tmp_path), "DJANGO_SETTINGS_MODULE": "config.settings"}
    files = subprocess.check_output(
        [program("sushi-roll"), "shell", "--no-imports", "--command", PRINT_FILES],
        env=release.environment(environment(**settings)),
        cwd=CURRENT.folder,
        text=True,
    ).splitlines()
    assert str(release.folder / "games" / "models" / "match.py") in files
    assert [file for file in files if not file.startswith(str(release.folder))] == []


def test_a_checkout_without_the_commit_says_how_to_get_it():
    with pytest.raises(MissingProgram, match="git fetch --unshallow"), unpacked_release("0" * 40):
        pass
