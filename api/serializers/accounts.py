from typing import Any

from django.conf import settings
from oauth2_provider.models import Application
from rest_framework import serializers

from api.serializers.base import Input, password_field
from games.public import iso_time
from players.models import Block, Scope


class Confirmed(Input):
    password = password_field(help_text="Your current password.")


class PasswordChange(Confirmed):
    new_password = password_field(help_text="At least 8 characters, and not a common one.")


class EmailChange(Confirmed):
    email = serializers.EmailField(
        max_length=254, allow_blank=True, allow_null=True, help_text="Null or empty removes it."
    )


class Deletion(Input):
    password = password_field(required=False, help_text="Your password. A guest has none.")


class NewBlock(Input):
    username = serializers.CharField(max_length=200)


class NewApplication(Input):
    name = serializers.CharField(max_length=60, help_text="Players see it when they are asked.")
    redirect_uris = serializers.ListField(
        child=serializers.CharField(max_length=500),
        min_length=1,
        max_length=10,
        help_text="https, http on localhost, or an app's own scheme such as `com.example.app:/cb`.",
    )


def email_json(email: str) -> dict[str, Any]:
    return {"email": email or None, "reset_available": bool(settings.EMAIL_URL)}


def block_json(block: Block) -> dict[str, Any]:

    return {
        "player_id": str(block.blocked_id),
        "username": block.blocked.username,
        "created_at": iso_time(block.created_at),
    }


def application_json(application: Application) -> dict[str, Any]:
    return {
        "client_id": application.client_id,
        "name": application.name,
        "redirect_uris": application.redirect_uris.split(),
        "created_at": iso_time(application.created),
    }


def authorization_json(application: Application) -> dict[str, Any]:
    """For an application from `players.selectors.authorised_by`."""
    granted = {scope for token in application.held for scope in token.scope.split()}
    return {
        "client_id": application.client_id,
        "name": application.name,
        "author": application.user.username,
        "scopes": [scope for scope in Scope.values if scope in granted],
        "renewed_at": iso_time(max(token.created for token in application.held)),
    }
