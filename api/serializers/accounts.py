from typing import Any

from django.conf import settings
from rest_framework import serializers

from api.serializers.base import Flag, Input, Keyword, password_field
from games.public import iso_time
from players.models import Scope, Token


def _scopes_field() -> serializers.ListField:
    return serializers.ListField(
        child=Keyword(Scope.values),
        min_length=1,
        default=Scope.values,
        help_text="What the token may do. By default, everything.",
    )


class NewAccount(Input):
    username = serializers.CharField(help_text="2 to 30 letters, digits, `_`, `-` or `.`.")
    password = password_field(help_text="At least 8 characters, and not a common one.")
    bot = Flag(default=False, help_text="True if a program will play as this account.")


class SignUp(NewAccount):
    scopes = _scopes_field()


class SignIn(Input):
    username = serializers.CharField(max_length=200)
    password = password_field()
    name = serializers.CharField(
        max_length=60, default="", allow_blank=True, help_text="To tell your tokens apart."
    )
    scopes = _scopes_field()
    expires_in = serializers.IntegerField(
        min_value=1,
        max_value=10 * 365 * 86400,
        required=False,
        help_text="Seconds. By default, never.",
    )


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


def email_json(email: str) -> dict[str, Any]:
    return {"email": email or None, "reset_available": bool(settings.EMAIL_URL)}


def token_json(token: Token) -> dict[str, Any]:
    return {
        "id": str(token.pk),
        "name": token.name,
        "scopes": token.scopes.split(),
        "created_at": iso_time(token.created_at),
        "expires_at": iso_time(token.expires_at),
    }
