"""The database's clock, which all hosts share. Embedded, it is the machine's."""

from datetime import datetime
from typing import Any

from django.db import models
from django.utils import timezone

from common.database.prepared import database, fetch

BEAT_SECONDS = 0.4
OUTAGE_SECONDS = 1.2
"""A longer silence between two heartbeats is an outage."""


def now() -> datetime:
    db = database()
    if db.vendor == "sqlite":
        return timezone.now()
    moment: datetime = fetch(db, "SELECT clock_timestamp()", [])[0][0]
    return moment


class UnixTime(models.Func):
    """A time as seconds since 1970, in a form that both databases can index."""

    template = "date_part('epoch', %(expressions)s AT TIME ZONE 'UTC')"
    output_field = models.FloatField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        template = "((julianday(%(expressions)s) - 2440587.5) * 86400)"
        return self.as_sql(compiler, connection, template=template, **extra)
