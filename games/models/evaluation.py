from django.db import models
from django.db.models import Q


class Evaluation(models.Model):
    """A deep evaluation of one position, kept for a day. Pending until it has its moves."""

    key = models.CharField(max_length=64, primary_key=True, help_text="A hash of the position.")
    position = models.JSONField()
    requested_at = models.DateTimeField()
    requested_by_id = models.BigIntegerField(null=True, blank=True, help_text="While pending.")
    slice_number = models.PositiveIntegerField(default=0, help_text="The slice last sent out.")
    slice_sent_at = models.DateTimeField(null=True, blank=True)
    progress = models.JSONField(null=True, blank=True)
    moves = models.JSONField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["requested_at"], condition=Q(moves__isnull=True), name="evaluation_pending"
            )
        ]

    def __str__(self) -> str:
        return f"evaluation {self.key[:8]}"
