from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from api.serializers.base import Input
from games.public import iso_time
from players.models import Report
from players.models.moderation import TEXT_LENGTH


class NewReport(Input):
    player = serializers.CharField(max_length=200, required=False, help_text="A username.")
    match = serializers.CharField(max_length=200, required=False, help_text="A match's id.")
    reason = serializers.CharField(
        max_length=TEXT_LENGTH, help_text="What happened, in your own words."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "player" not in attrs and "match" not in attrs:
            detail = "Name a player, a match or both."
            raise ValidationError({"player": detail, "match": detail}, "required")
        return attrs


def report_json(report: Report) -> dict[str, Any]:
    return {
        "id": str(report.pk),
        "player": report.player.username if report.player else None,
        "match": report.match or None,
        "reason": report.reason,
        "status": report.status,
        "created_at": iso_time(report.created_at),
    }
