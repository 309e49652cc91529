"""How long a web process or a worker waits for the database.

Commands and operators' scripts wait for as long as it takes, so a migration, an import or an
audit is never cut short.
"""

from django.db import InterfaceError, InternalError, OperationalError, connections
from psycopg.errors import DeadlockDetected, LockNotAvailable

LOCK_SECONDS = 1
STATEMENT_SECONDS = 5
IDLE_IN_TRANSACTION_SECONDS = 10
ANSWER_SECONDS = STATEMENT_SECONDS + 1
"""Enforced by the client, for a server that is frozen or cut off and cannot enforce the others."""

UNAVAILABLE = (OperationalError, InterfaceError, InternalError)
"""Errors that are no fault of the statement. A read-only server raises InternalError."""

enforced = False


def enforce() -> None:
    """Apply the time-outs to every connection that this process opens from here on."""
    global enforced
    enforced = True
    connections.close_all()


def is_contention(error: Exception) -> bool:
    """Whether a lock was the trouble, in a database that is otherwise well."""
    return isinstance(error.__cause__, LockNotAvailable | DeadlockDetected)
