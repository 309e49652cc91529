from typing import Any

from oauth2_provider.models import Application
from rest_framework import serializers

from api.serializers.base import Input
from games.public import iso_time
from players.models import Scope


class NewApplication(Input):
    name = serializers.CharField(max_length=60, help_text="Players see it when they are asked.")
    redirect_uris = serializers.ListField(
        child=serializers.CharField(max_length=500),
        min_length=1,
        max_length=10,
        help_text="https, http on localhost, or an app's own scheme such as `com.example.app:/cb`.",
    )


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
