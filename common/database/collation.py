"""Text in one order, whatever locale the database was created with."""

from typing import Any

from django.db import models


class ByteOrder(models.Func):
    """Text that compares by code point, so that all that begins alike is one range of an index."""

    template = '(%(expressions)s COLLATE "C")'
    output_field = models.TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, template="%(expressions)s", **extra)
