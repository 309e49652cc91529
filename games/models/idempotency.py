from django.db import models
from django.utils import timezone

from games.models.match import Match


class IdempotencyKey(models.Model):
    """The match that a request with this key produced, so that a retry gets the same one."""

    player = models.ForeignKey("players.Player", models.CASCADE, related_name="+", db_index=False)
    key_digest = models.CharField(max_length=64)
    request_digest = models.CharField(max_length=64)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "key_digest"], name="idempotency_key_once")
        ]

    def __str__(self) -> str:
        return self.key_digest
