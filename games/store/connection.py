"""Looking after the database connection that each thread keeps."""

import select
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper


def drop_if_hung_up(**_: Any) -> None:
    """Forget a connection that PostgreSQL has closed, so the next query opens a new one.

    An idle connection has nothing to read unless the server said goodbye. Unlike Django's
    health check, looking costs no round trip.
    """
    db = connections["default"]
    if db.vendor != "postgresql" or db.connection is None or db.in_atomic_block:
        return
    if db.connection.closed or _readable(db.connection.fileno()):
        db.close()


def plan_once(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """Make PostgreSQL keep one plan for each prepared statement. All of ours look up by key.

    Left to choose, it can settle on planning every call anew for the life of the connection.
    """
    if connection.vendor == "postgresql" and connection.connection.prepare_threshold is not None:
        connection.connection.execute("SET plan_cache_mode = force_generic_plan")


def hold_lock(name: str) -> None:
    """Make transactions that name the same lock run one after another."""
    db = connections["default"]
    if db.vendor == "postgresql":  # SQLite has one writer at a time as it is.
        with db.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [name])


@contextmanager
def one_moment() -> Iterator[None]:
    """Make every query in the block see the database as it first did, holding up no writer."""
    db = connections["default"]
    if db.in_atomic_block:
        yield
        return
    # Not `atomic`, which on SQLite begins by taking the one write lock.
    postgres = db.vendor == "postgresql"
    with db.cursor() as cursor:
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if postgres else "BEGIN")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _readable(descriptor: int) -> bool:
    poller = select.poll()
    poller.register(descriptor, select.POLLIN)
    return bool(poller.poll(0))
