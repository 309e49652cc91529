from django.db import models


class Tally(models.Model):
    """A player's running totals at one table size, so that no profile reads a whole history."""

    player = models.ForeignKey(
        "players.Player", models.CASCADE, related_name="tallies", db_index=False
    )
    seat_count = models.PositiveSmallIntegerField()
    matches = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)

    # The rest counts only matches that were played to the last die.
    completed = models.PositiveIntegerField(default=0)
    best_score = models.SmallIntegerField(null=True, blank=True)
    nigiri = models.BigIntegerField(default=0)
    maki = models.BigIntegerField(default=0)
    dumpling = models.BigIntegerField(default=0)
    tempura = models.BigIntegerField(default=0)
    sashimi = models.BigIntegerField(default=0)
    puddings = models.BigIntegerField(default=0)
    tokens = models.BigIntegerField(default=0)

    POINT_SOURCES = ("nigiri", "maki", "dumpling", "tempura", "sashimi", "puddings", "tokens")

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [models.UniqueConstraint(fields=["player", "seat_count"], name="tally_once")]

    def __str__(self) -> str:
        return f"{self.wins} of {self.matches} with {self.seat_count} seats"
