from datetime import UTC, datetime

from django.db import models
from django.db.models import Q

AT_ONCE = datetime(2000, 1, 1, tzinfo=UTC)
"""A `due_at` that has passed on any clock."""


class OutboxEntry(models.Model):
    """Work that a transaction has left for a worker. See common.outbox."""

    handler = models.CharField(max_length=60)
    key = models.CharField(max_length=60, blank=True, help_text="Entries of one key go in order.")
    payload = models.JSONField(default=dict)
    due_at = models.DateTimeField(default=AT_ONCE, null=True, help_text="Null once set aside.")
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "outbox entries"
        indexes = [
            models.Index(fields=["due_at", "id"], name="outbox_due"),
            models.Index(fields=["key", "id"], condition=~Q(key=""), name="outbox_key"),
        ]

    def __str__(self) -> str:
        return f"{self.handler} {self.key}"
