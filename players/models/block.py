from django.db import models
from django.db.models import F, Q
from django.utils import timezone


class Block(models.Model):
    """Two players who are not to be invited by, or paired with, each other."""

    blocker = models.ForeignKey(
        "players.Player", models.CASCADE, related_name="blocks", db_index=False
    )
    blocked = models.ForeignKey("players.Player", models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="block_once"),
            models.CheckConstraint(condition=~Q(blocker=F("blocked")), name="block_somebody_else"),
        ]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"
