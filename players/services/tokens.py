"""Issuing and revoking personal tokens."""

import hashlib
import secrets
from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from players.errors import NotFound
from players.models import Player, Scope, Token

PREFIX = "sr_"


def digest(secret: str) -> str:
    # A fast hash is enough for 256 random bits, and lets the look-up use an index.
    return hashlib.sha256(secret.encode()).hexdigest()


def issue(
    player: Player,
    *,
    name: str = "",
    scopes: Collection[str] = tuple(Scope.values),
    lifetime: timedelta | None = None,
) -> tuple[Token, str]:
    """Return the token and its secret, which cannot be recovered later."""
    secret = PREFIX + secrets.token_urlsafe(32)
    token = Token.objects.create(
        player=player,
        digest=digest(secret),
        name=name,
        scopes=" ".join(scope for scope in Scope.values if scope in scopes),
        expires_at=timezone.now() + lifetime if lifetime else None,
    )
    return token, secret


def revoke(player_id: int, token_id: int) -> None:
    deleted, _ = Token.objects.filter(player_id=player_id, pk=token_id).delete()
    if not deleted:
        raise NotFound("You have no token with that id.")
