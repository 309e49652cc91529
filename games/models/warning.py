from django.db import models


class TimeWarning(models.Model):
    """The latest turn of a slow match whose player has been told that time is low."""

    match_id = models.BigIntegerField(primary_key=True)
    turn = models.CharField(max_length=10, help_text="See games.notices.turns.")
    ply = models.PositiveSmallIntegerField(help_text="The sweep looks again once this has passed.")

    def __str__(self) -> str:
        return f"turn {self.turn} of match {self.match_id}"
