"""A web server behind PgBouncer in transaction mode, with fewer connections than it has threads."""

import os
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from devstack.process import MissingProgram, Process, free_port
from devstack.service import Web, compose_command
from tests.stack.support import once_rated
from tests.support.clients import sign_up
from tests.support.matches import play_out, start

SETTINGS = """
[databases]
postgres = host=127.0.0.1 port={upstream} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 2
"""


class PgBouncer(Process):
    def __init__(self, folder, upstream):
        program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
        if program is None:
            raise MissingProgram("PgBouncer is not installed: apt install pgbouncer")
        self.port = free_port()
        settings = folder / "pgbouncer.ini"
        settings.write_text(SETTINGS.format(upstream=upstream, port=self.port))
        user = ["--user", "nobody"] if os.geteuid() == 0 else []
        super().__init__([program, *user, settings], folder / "pgbouncer.log")

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@pytest.fixture
def pooled(cluster, tmp_path):
    with PgBouncer(tmp_path, cluster.postgres.port) as pooler:
        url = f"postgres://postgres@127.0.0.1:{pooler.port}/postgres?prepare_threshold=off"
        serve = [*compose_command("web"), "--workers", "1"]
        with Web(tmp_path / "web.log", cluster.env | {"DATABASE_URL": url}, serve) as web:
            yield web


def test_rated_matches_are_played_side_by_side(pooled):
    def play(_):
        players = [sign_up(url=pooled.url) for _ in range(2)]
        return once_rated(players[0], play_out(start(*players, rated=True), *players))

    with ThreadPoolExecutor(3) as pool:
        matches = list(pool.map(play, range(3)))

    assert [match["end_reason"] for match in matches] == ["completed"] * 3
