"""Backing up, restoring, and carrying an embedded database to PostgreSQL."""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from devstack.process import free_port
from devstack.servers import postgres_program
from devstack.service import Web, embedded, environment, manage, program
from tests.stack.support import complaint, new_database, once_rated, succeed
from tests.support.clients import guest, ok, sign_up
from tests.support.matches import play_out, start, step

SCRIPTS = Path(__file__).with_name("scripts")


def run_script(env, name):
    return succeed(env, "shell", "--no-imports", "-c", (SCRIPTS / name).read_text())


def leave_a_history(url):
    players = sign_up(url=url), sign_up(url=url)
    rated = once_rated(players[0], ok(players[1].act(start(*players, rated=True), "resign")))
    return SimpleNamespace(players=players, rated=rated, playing=step(start(*players), players))


def assert_carries_on(web, history):
    """The old tokens work, the history is there, and the match in play goes on to its end."""
    players = [player.at(web.url) for player in history.players]
    assert players[0].fetch(history.rated) == history.rated
    match = players[0].fetch(history.playing)
    assert match["seats"] == history.playing["seats"]
    assert play_out(match, *players)["end_reason"] == "completed"


@pytest.fixture(scope="module")
def original(cluster, tmp_path_factory):
    """An embedded server's folder, and a backup that was taken while it ran."""
    folder = tmp_path_factory.mktemp("original")
    backup = folder / "back up #1.sqlite3"
    with embedded(folder, SUSHI_RATE_LIMITS="off") as web:
        history = leave_a_history(web.url)
        ok(history.players[0].act(history.rated, "analysis"), 202)
        history.players[0].post(
            "matches/", {"seat_count": 3, "bots": ["hard"]}, {"Idempotency-Key": "k"}
        )
        last_id = int(run_script(web.env, "furnish.py"))
        succeed(web.env, "backup", backup)
        too_early = manage(new_database(cluster), "import_embedded", str(folder))
    return SimpleNamespace(
        folder=folder,
        env=web.env,
        backup=backup,
        history=history,
        last_id=last_id,
        too_early=too_early,
    )


def test_an_embedded_backup_restores(original, tmp_path):
    web = embedded(tmp_path, SUSHI_RATE_LIMITS="off")

    succeed(web.env, "restore", original.backup)

    assert original.backup.stat().st_mode & 0o077 == 0
    with web:
        assert_carries_on(web, original.history)


def test_nothing_is_overwritten_or_restored_from_half_a_file(original, tmp_path):
    assert "exists" in complaint(manage(original.env, "backup", str(original.backup)))
    assert "exists" in complaint(manage(original.env, "restore", str(original.backup)))

    half, data = tmp_path / "half", tmp_path / "data"
    half.write_bytes(original.backup.read_bytes()[: original.backup.stat().st_size // 2])
    done = manage(environment(SUSHI_DATA_DIR=str(data)), "restore", str(half))
    assert "not a sound sushi-roll database" in complaint(done)
    assert not list(data.glob("*.sqlite3*"))


def test_an_embedded_database_moves_to_postgresql_whole(cluster, original, tmp_path):
    env = new_database(cluster)

    succeed(env, "import_embedded", original.folder)

    rows = run_script(env, "every_row.py")
    assert rows.splitlines() == run_script(original.env, "every_row.py").splitlines()
    for table in ("players_player_groups", "auth_group_permissions", "oauth2", "games_analysis"):
        assert f"\n{table}" in rows
    assert "has players already" in complaint(manage(env, "import_embedded", str(original.backup)))
    with Web(tmp_path / "log", env, [program("sushi-roll"), "serve", "--workers", "1"]) as web:
        assert_carries_on(web, original.history)
        newcomer = guest(web.url)
        assert newcomer.id == original.last_id + 1
        assert newcomer.create(bots=["easy"])["status"] == "playing"


def test_a_database_that_is_in_use_or_outdated_is_not_moved(cluster, original, tmp_path):
    assert "still running" in complaint(original.too_early)

    old = shutil.copy(original.backup, tmp_path / "old")
    with closing(sqlite3.connect(old)) as database, database:
        database.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
    assert "older release" in complaint(manage(new_database(cluster), "import_embedded", str(old)))


def test_a_running_cluster_is_dumped_and_restored(cluster, tmp_path):
    history, env, dump = leave_a_history(cluster.url), new_database(cluster), tmp_path / "dump"

    # One URL serves the server and libpq's programs alike, though its first host is down.
    hosts = f"@127.0.0.1:{free_port()},"
    source, target = (
        url.replace("@", hosts) + "?password=0123&target_session_attrs=read-write"
        for url in (cluster.env["DATABASE_URL"], env["DATABASE_URL"])
    )
    env |= {"DATABASE_URL": target, "SUSHI_PREPARE_THRESHOLD": "off"}
    subprocess.run([postgres_program("pg_dump"), "-Fc", "-f", dump, source], check=True)
    restore = [postgres_program("pg_restore"), "--single-transaction", "--no-owner", "-d", target]
    subprocess.run([*restore, dump], check=True)

    with Web(tmp_path / "log", env, [program("sushi-roll"), "serve", "--workers", "1"]) as web:
        assert_carries_on(web, history)
    assert "No problems" in succeed(env, "audit")
