from rest_framework import serializers

from api.serializers import Input
from players import models


class NewBlock(Input):
    username = serializers.CharField(max_length=200)


class Block(serializers.Serializer[models.Block]):
    """A player whom you have blocked."""

    player_id = serializers.CharField(source="blocked_id")
    username = serializers.CharField(source="blocked.username")
    created_at = serializers.DateTimeField()
