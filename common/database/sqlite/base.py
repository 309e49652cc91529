"""Django's SQLite backend, with time-outs."""

import time
from sqlite3 import Connection
from typing import Any

from django.db.backends.sqlite3 import base

from common.database import timeouts

_STEPS_BETWEEN_CHECKS = 1_000_000


class DatabaseWrapper(base.DatabaseWrapper):
    _statement_began = 0.0

    def get_new_connection(self, conn_params: dict[str, Any]) -> Connection:
        link: Connection = super().get_new_connection(conn_params)
        if timeouts.enforced:
            # Writers take turns at one lock, so they may wait as long as any statement may run.
            link.execute(f"PRAGMA busy_timeout = {1000 * timeouts.STATEMENT_SECONDS}")
            link.set_progress_handler(self._overdue, _STEPS_BETWEEN_CHECKS)
        return link

    def create_cursor(self, name: str | None = None) -> Any:
        self._statement_began = time.monotonic()
        return super().create_cursor(name)

    def _overdue(self) -> bool:
        return time.monotonic() - self._statement_began > timeouts.ANSWER_SECONDS
