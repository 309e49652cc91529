"""What an operator's configuration names is still there. test_upgrade.py has the metrics."""

import json
import re

import pytest

from devstack.release import CURRENT
from devstack.service import environment
from tests.releases import SCRIPTS


@pytest.fixture(scope="module")
def versions(release, tmp_path_factory):
    env = environment(
        DJANGO_SETTINGS_MODULE="config.settings",
        SUSHI_DATA_DIR=str(tmp_path_factory.mktemp("data")),
        EMAIL_URL="smtp://127.0.0.1",  # Never called. Without it, EMAIL_FROM is not read.
    )
    script = SCRIPTS / "describe_service.py"
    return [json.loads(code.python(env, script)) for code in (release, CURRENT)]


def test_released_migrations_are_unchanged(release):
    files = [file.relative_to(release.folder) for file in release.folder.glob("*/migrations/0*.py")]
    assert len(files) == 2
    for file in files:
        assert (CURRENT.folder / file).read_bytes() == (release.folder / file).read_bytes(), file


def test_workers_take_the_messages_that_the_release_sends(versions):
    old, new = versions
    assert old["tasks"]["games.play_bot_turn"] == [2]
    for name, argument_counts in old["tasks"].items():
        assert set(argument_counts) <= set(new["tasks"].get(name, ())), name
    assert set(old["queues"]) <= set(new["queues"])


def test_commands_keep_their_arguments_and_require_no_more(versions):
    old, new = (version["commands"] for version in versions)
    assert "--workers" in old["serve"]
    assert old.keys() <= new.keys()
    for name, arguments in old.items():
        assert arguments.keys() <= new[name].keys(), name
        required = [argument for argument, is_required in new[name].items() if is_required]
        assert all(arguments.get(argument) for argument in required), name


def test_settings_are_still_read(release, versions):
    old, new = (set(version["variables"]) for version in versions)
    manual = (release.folder / "docs" / "deployment.md").read_text()
    documented = old & set(re.findall(r"`([A-Z_]+)`", manual))
    assert len(documented) == 14
    assert documented <= new
