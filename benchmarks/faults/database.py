"""The ways in which PostgreSQL can be up and still take no move."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import psycopg

from benchmarks.faults.client import Client
from benchmarks.faults.faults import frozen
from devstack.process import wait_for
from devstack.relay import Relay
from devstack.servers import Postgres

_OURS = "fault harness"
_END_THE_OTHERS = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE backend_type = 'client backend' AND application_name <> %s"""
_BELTS = """round_id IN (SELECT r.id FROM games_round r JOIN games_match m ON m.id = r.match_id
    WHERE public_id = %s)"""


@contextmanager
def row_held(postgres: Postgres, turn_seconds: int) -> Iterator[None]:
    """Of one match in play, among those with turns of that length."""
    hold = """SELECT 1 FROM games_match WHERE status = 'playing' AND turn_seconds = %s
        ORDER BY id DESC LIMIT 1 FOR UPDATE"""
    with _connect(postgres) as database, database.transaction():
        wait_for(lambda: database.execute(hold, [turn_seconds]).fetchall(), what="a match to hold")
        yield


@contextmanager
def table_locked(postgres: Postgres) -> Iterator[None]:
    """As CREATE INDEX locks it: reads go on."""
    with _connect(postgres) as database, database.transaction():
        database.execute("LOCK TABLE games_event IN SHARE MODE")
        yield


@contextmanager
def read_only(postgres: Postgres) -> Iterator[None]:
    with _connect(postgres) as database:
        database.execute("SET default_transaction_read_only = off")
        database.execute("ALTER SYSTEM SET default_transaction_read_only = on")
        database.execute("SELECT pg_reload_conf()")
        try:
            yield
        finally:
            database.execute("ALTER SYSTEM RESET default_transaction_read_only")
            database.execute("SELECT pg_reload_conf()")


@contextmanager
def connections_used_up(postgres: Postgres, relay: Relay) -> Iterator[None]:
    """The service loses its connections, and finds every place taken."""
    with ExitStack() as taken:
        database = taken.enter_context(_connect(postgres))

        def take_the_rest() -> bool:
            with suppress(psycopg.OperationalError):
                while True:
                    taken.enter_context(_connect(postgres))
            return not database.execute(_END_THE_OTHERS, [_OURS]).fetchall()

        with frozen(relay):  # Or the service would take each place back as it came free.
            wait_for(take_the_rest, what="the last connection")
        yield


@contextmanager
def connections_cut(relay: Relay) -> Iterator[None]:
    """They stay cut, so it is for the service to notice."""
    relay.cut()
    yield


@contextmanager
def row_damaged(postgres: Postgres, client: Client) -> Iterator[str]:
    """A match of its own has unreadable belts when its deadline falls due. Gives its id."""
    host, guest = client.sign_up(), client.sign_up()
    match_id: str = client.expect("matches/", host, {"turn_seconds": 2})["id"]
    client.expect(f"matches/{match_id}/join/", guest, {})
    with _connect(postgres) as database:
        database.execute(f"UPDATE games_belt SET dice = '?' || dice WHERE {_BELTS}", [match_id])
        try:
            yield match_id
        finally:
            mend = f"UPDATE games_belt SET dice = ltrim(dice, '?') WHERE {_BELTS}"
            database.execute(mend, [match_id])


@contextmanager
def set_aside(postgres: Postgres, client: Client, damaged: set[str]) -> Iterator[None]:
    """A damaged row that the sweep has met. Its match is added to `damaged`."""
    failed = """SELECT 1 FROM games_failure JOIN games_match ON match_id = games_match.id
        WHERE public_id = %s AND set_aside_at IS NOT NULL"""
    with row_damaged(postgres, client) as match_id, _connect(postgres) as database:
        damaged.add(match_id)
        wait_for(lambda: database.execute(failed, [match_id]).fetchall(), what="its setting aside")
        yield


def query(postgres: Postgres, sql: str) -> list[str]:
    with _connect(postgres) as database:
        return [value for (value,) in database.execute(sql)]


def _connect(postgres: Postgres) -> psycopg.Connection:
    return psycopg.connect(postgres.url(), autocommit=True, application_name=_OURS)
