from django.db import models

from common.errors import Invalid
from players import lookalikes, usernames


class RetiredNameManager(models.Manager["RetiredName"]):
    def retire(self, player_id: int, username: str) -> None:
        self.create(
            player_id=player_id,
            username=username,
            username_key=usernames.lookup_key(username),
            outline=lookalikes.outline(username),
        )

    def require_unused(self, username: str, player_id: int | None = None) -> None:
        """Raise Invalid if the name resembles one that was retired from another player."""
        alike = models.Q(outline=lookalikes.outline(username))
        alike |= models.Q(username_key=usernames.lookup_key(username))
        if self.filter(alike).exclude(player=player_id).exists():
            raise Invalid("username", "That name is not available. Choose another.", "taken")


class RetiredName(models.Model):
    """A name that the moderation log needs, and that nobody else may take.

    Either a moderator took it from the player, or its owner moderated and deleted their account.
    """

    player = models.ForeignKey("players.Player", models.PROTECT, related_name="retired_names")
    username = models.CharField(max_length=usernames.MAX_LENGTH)
    username_key = models.TextField()
    outline = models.TextField()

    objects = RetiredNameManager()

    class Meta:
        indexes = [
            models.Index(fields=["username_key"], name="retired_name_by_key"),
            models.Index(fields=["outline"], name="retired_name_by_outline"),
        ]

    def __str__(self) -> str:
        return self.username
