from django.db import models
from django.db.models import Q

from games.models.match import Match


class Event(models.Model):
    """One thing that happened. Never altered; `data` is in the form of matches.store.packing."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="events", db_index=False)
    at = models.DateTimeField()
    seq = models.PositiveIntegerField()
    ply = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Set for moves.")
    type = models.CharField(max_length=16)
    data = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "seq"], name="event_once"),
            models.CheckConstraint(condition=Q(seq__gte=1), name="event_seq_from_one"),
        ]

    def __str__(self) -> str:
        return f"{self.seq}: {self.type}"
