"""Looking after the database connection that each thread keeps."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connections


def drop_if_hung_up(**_: Any) -> None:
    """Forget a connection that PostgreSQL has closed, so the next query opens a new one."""
    db = connections["default"]
    if db.vendor == "postgresql":
        db.close_if_hung_up()  # type: ignore[attr-defined]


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
