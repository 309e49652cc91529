from django.db import models
from django.db.models import Q


class Heartbeat(models.Model):
    """A single row: when a move could last have been stored, and the time that has not counted."""

    at = models.DateTimeField()
    stopped_seconds = models.FloatField(
        db_default=0, help_text="All outages and steps of the clock, added up."
    )

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="heartbeat_single_row")]

    def __str__(self) -> str:
        return self.at.isoformat()
