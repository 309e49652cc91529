from typing import Any

from rest_framework import serializers

from api.serializers.base import Input
from games.public import iso_time
from players.models import Block


class NewBlock(Input):
    username = serializers.CharField(max_length=200)


def block_json(block: Block) -> dict[str, Any]:

    return {
        "player_id": str(block.blocked_id),
        "username": block.blocked.username,
        "created_at": iso_time(block.created_at),
    }
