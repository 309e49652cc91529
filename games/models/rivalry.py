from django.db import models
from django.db.models import F, Q


class Rivalry(models.Model):
    """How two players have placed against each other in listed matches, seen from the lower id."""

    player = models.ForeignKey("players.Player", models.CASCADE, related_name="+", db_index=False)
    # Not a foreign key, which would need an index. A player who has had a seat is never deleted.
    opponent_id = models.BigIntegerField()
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "rivalries"
        constraints = [
            models.UniqueConstraint(fields=["player", "opponent_id"], name="rivalry_once"),
            models.CheckConstraint(condition=Q(player__lt=F("opponent_id")), name="rivalry_order"),
        ]

    def __str__(self) -> str:
        return f"{self.wins} wins, {self.draws} draws and {self.losses} losses"
