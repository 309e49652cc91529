"""Matches that cannot go on as usual."""

from django.db import models

from games.models.match import Match


class Failure(models.Model):
    """A match whose work has failed. Once it is set aside, only a moderator takes it further."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="failure")
    count = models.PositiveIntegerField(default=0)
    cause = models.CharField(max_length=200)
    set_aside_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.cause


class RowLock(models.Model):
    """A match that the sweep has found locked, and that is owed the time once it is free."""

    # Not a foreign key: checking one would wait for the very lock that this records.
    match_id = models.BigIntegerField(primary_key=True)
    deadline = models.DateTimeField(help_text="As stored, to tell this turn from a later one.")
    holder = models.CharField(max_length=20, help_text="The id of the transaction.")
    seen_at = models.FloatField(help_text="In counted time.")
    seconds = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"locked for {self.seconds:.1f} s"
