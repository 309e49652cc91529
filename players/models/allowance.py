from django.db import models


class Allowance(models.Model):
    """When one caller last did something that is limited, such as sending a wrong password."""

    key = models.CharField(
        max_length=64, primary_key=True, help_text="A keyed hash of the limit and the caller."
    )
    uses = models.JSONField(default=list, help_text="Unix times, oldest first.")
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{len(self.uses)} uses"
