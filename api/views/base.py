from typing import Any, cast

from rest_framework.views import APIView

from api.auth import Caller
from api.serializers.base import Input
from games.public import Json, public_match
from games.snapshot import Snapshot
from players.models import Player, Scope


class Endpoint(APIView):
    """By default anybody may read, and writing takes a token that may play."""

    read_scope: Scope | None = None
    write_scope: Scope | None = Scope.PLAY

    @property
    def caller(self) -> Caller | None:
        return cast(Caller | None, self.request.user)

    @property
    def caller_id(self) -> int | None:
        return self.caller.id if self.caller else None

    @property
    def player_id(self) -> int:
        """The caller's id, where a scope has made sure that there is a caller."""
        return cast(Caller, self.request.user).id

    def player(self) -> Player:
        return Player.objects.get(pk=self.player_id)

    def body(self, shape: type[Input] = Input) -> dict[str, Any]:
        """The validated body. The default shape takes no fields."""
        return _validated(shape, dict(self.request.data))

    def query(self, shape: type[Input]) -> dict[str, Any]:
        """The validated query. Empty and unknown parameters are left alone."""
        given = self.request.query_params
        return _validated(shape, {k: given[k] for k in shape._declared_fields if given.get(k)})

    def as_seen(self, match: Snapshot) -> Json:
        return public_match(match, match.seat_of(self.caller_id))


def _validated(shape: type[Input], data: dict[str, Any]) -> dict[str, Any]:
    return cast(dict[str, Any], shape().run_validation(data))
