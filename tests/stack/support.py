"""Looking inside a running cluster, and making things happen at the same moment."""

import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier

import psycopg
from prometheus_client.parser import text_string_to_metric_families

from devstack.process import wait_for
from devstack.service import manage
from tests.support.clients import Client, ok
from tests.support.matches import first_pick, mover

METRICS_TOKEN = "a token for the metrics"
RIVALS = "FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
STALLED = "FROM pg_stat_activity WHERE wait_event = 'PgSleep'"


def at_once(*calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def sql(cluster, statement, *params):
    with psycopg.connect(cluster.postgres.url(), autocommit=True) as database:
        cursor = database.execute(statement, params or None)
        return cursor.fetchall() if cursor.description else None


def new_database(cluster):
    """The environment for a second service on the cluster's servers, with an empty database."""
    name = f"db_{secrets.token_hex(4)}"
    sql(cluster, f"CREATE DATABASE {name}")
    redis_url = cluster.redis.url.removesuffix("0") + "1"
    return cluster.env | {"DATABASE_URL": cluster.postgres.url(name), "REDIS_URL": redis_url}


@contextmanager
def locked(cluster, rows, *params):
    """Hold a lock on `rows`, so that rivals line up behind it and are let go together.

    It yields a function that tells whether any does.
    """
    with psycopg.connect(cluster.postgres.url()) as database:
        assert database.execute(f"SELECT 1 FROM {rows} FOR NO KEY UPDATE", params).fetchall()
        behind = f"SELECT 1 {RIVALS} AND %s = ANY(pg_blocking_pids(pid))"
        yield lambda: bool(sql(cluster, behind, database.info.backend_pid))


def match_locked(cluster, match):
    return locked(cluster, "games_match WHERE public_id = %s", match["id"])


@contextmanager
def writes_stalled(cluster, match):
    """A statement that stores an event of this match runs for a minute, waiting for no lock."""
    [(key,)] = sql(cluster, "SELECT id FROM games_match WHERE public_id = %s", match["id"])
    sql(
        cluster,
        f"""CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_sleep(60); RETURN NEW; END';
        CREATE TRIGGER stall BEFORE INSERT ON games_event
            FOR EACH ROW WHEN (NEW.match_id = {key}) EXECUTE FUNCTION stall()""",
    )
    try:
        yield
    finally:
        sql(cluster, f"SELECT pg_terminate_backend(pid) {STALLED}")
        sql(cluster, "DROP FUNCTION stall CASCADE")


def try_move(match, players):
    """One attempt by the player whose turn it is, and the seconds until it was answered."""
    sent = time.monotonic()
    answer = mover(match, players).act(match, "moves", first_pick(match))
    return answer, time.monotonic() - sent


def wait_for_rivals(cluster, number):
    """Until so many wait for a lock, or the first has waited nearly as long as it may."""
    enough = f"SELECT count(*) >= %s OR min(query_start) < now() - interval '0.6 s' {RIVALS}"
    wait_for(lambda: sql(cluster, enough, number)[0][0], 60, f"{number} rivals")


def insisting(call):
    """Send it again after a 503, as clients do: it may have waited too long for a lock."""
    return wait_for(lambda: (answer := call()).status_code != 503 and [answer])[0]


def start_against_bot(player, bot, **settings):
    """A match that has just been left with the bot to move."""
    match = player.create(bots=[bot], **settings)
    return ok(player.act(match, "moves", first_pick(match))) if match["to_move"] == 0 else match


def once_rated(player, match):
    wait_for(lambda: player.fetch(match)["rating_status"] == "applied", what="the rating")
    return player.fetch(match)


def metric(web, name, **labels):
    """The sum of the samples that have these labels."""
    client = Client(web.url, METRICS_TOKEN)
    with client.http:
        page = client.get("/metrics")
    assert page.status_code == 200
    samples = [s for family in text_string_to_metric_families(page.text) for s in family.samples]
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


def succeed(env, *arguments):
    done = manage(env, *map(str, arguments))
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def complaint(done):
    """The one line with which a command gave up."""
    assert done.returncode == 1, done.stdout + done.stderr
    (line,) = done.stderr.splitlines()
    return line
