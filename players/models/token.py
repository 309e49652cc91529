from django.db import models
from django.db.models import Q
from django.utils import timezone


class Scope(models.TextChoices):
    READ = "read", "See your profile, matches and invitations"
    PLAY = "play", "Create, join and play matches as you"
    ACCOUNT = "account", "Manage your account, tokens and blocked players"


class Token(models.Model):
    """A personal bearer token. Only its SHA-256 is kept."""

    player = models.ForeignKey("players.Player", models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, editable=False)
    name = models.CharField(max_length=60, blank=True)
    scopes = models.CharField(max_length=40, help_text="Separated by spaces.")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest"], name="token_digest")]
        indexes = [
            models.Index(
                fields=["expires_at"], condition=Q(expires_at__isnull=False), name="token_expiry"
            )
        ]

    def __str__(self) -> str:
        return self.name or f"token {self.pk}"
