"""Requests that would open a second match if they were repeated."""

import hashlib
from collections.abc import Callable
from datetime import timedelta

from games.models import IdempotencyKey
from games.snapshot import Snapshot
from games.store.load import load_match
from players.errors import Invalid

KEY_LIFETIME = timedelta(days=1)


def once(player_id: int, key: str | None, request: object, act: Callable[[], Snapshot]) -> Snapshot:
    """Run `act`, or return the match that it gave for this key. Hold the player's lock."""
    if not key:
        return act()
    identity = {"player_id": player_id, "key_digest": _digest(key)}
    request_digest = _digest(repr(request))
    used = IdempotencyKey.objects.filter(**identity)
    if earlier := used.values_list("request_digest", "match__public_id").first():
        if earlier[0] != request_digest:
            raise Invalid(
                "Idempotency-Key",
                "This key was used for another request. Send a new one.",
                "reused",
            )
        return load_match(earlier[1]).match
    match = act()
    IdempotencyKey.objects.create(**identity, request_digest=request_digest, match_id=match.pk)
    return match


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
