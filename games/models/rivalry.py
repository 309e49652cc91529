from django.db import models
from django.db.models import F, Q


class Rivalry(models.Model):
    """How two players have placed against each other, seen from the lower id."""

    player = models.ForeignKey("players.Player", models.CASCADE, related_name="+", db_index=False)
    # Not a foreign key, which would need an index. A player who has had a seat is never deleted.
    opponent_id = models.BigIntegerField()
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    # Only the two themselves see these.
    unlisted_wins = models.PositiveIntegerField(db_default=0)
    unlisted_draws = models.PositiveIntegerField(db_default=0)
    unlisted_losses = models.PositiveIntegerField(db_default=0)

    COLUMNS = ("wins", "draws", "losses", "unlisted_wins", "unlisted_draws", "unlisted_losses")

    class Meta:
        verbose_name_plural = "rivalries"
        constraints = [
            models.UniqueConstraint(fields=["player", "opponent_id"], name="rivalry_once"),
            models.CheckConstraint(condition=Q(player__lt=F("opponent_id")), name="rivalry_order"),
        ]

    def __str__(self) -> str:
        return f"{self.wins} wins, {self.draws} draws and {self.losses} losses"

    @staticmethod
    def column_for(place: int, opponents_place: int, *, unlisted: bool) -> str:
        lead = opponents_place - place
        outcome = "wins" if lead > 0 else "losses" if lead < 0 else "draws"
        return f"unlisted_{outcome}" if unlisted else outcome
