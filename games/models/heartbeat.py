from django.db import models
from django.db.models import Q


class Heartbeat(models.Model):
    """A single row: the last moment at which a web process could have taken a move."""

    at = models.DateTimeField()

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="heartbeat_single_row")]

    def __str__(self) -> str:
        return self.at.isoformat()
