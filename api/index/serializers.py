from typing import Any

from rest_framework import serializers


class Index(serializers.Serializer[Any]):
    """Where to go from here."""

    reference = serializers.URLField()
    openapi = serializers.URLField()
    matches = serializers.URLField()
    leaderboard = serializers.URLField()
