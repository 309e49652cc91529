"""Who is online, and whom each player keeps as friends.

The database does not enforce these references to players: a process of the previous release, which
knows neither table, must still be able to delete an unused guest.
"""

from django.db import models
from django.db.models import F, Q


class Presence(models.Model):
    """When a player last held a stream or a long poll. Not on Player, whose row ratings lock."""

    player = models.OneToOneField(
        "players.Player", models.CASCADE, primary_key=True, related_name="+", db_constraint=False
    )
    seen_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"player {self.player_id} at {self.seen_at}"


class Friend(models.Model):
    """One entry of a player's private list. The other player is not told, and gains nothing."""

    owner = models.ForeignKey(
        "players.Player", models.CASCADE, related_name="+", db_index=False, db_constraint=False
    )
    player = models.ForeignKey(
        "players.Player", models.CASCADE, related_name="+", db_constraint=False
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "player"], name="friend_once"),
            models.CheckConstraint(condition=~Q(owner=F("player")), name="friend_somebody_else"),
        ]

    def __str__(self) -> str:
        return f"{self.player} is a friend of {self.owner}"
