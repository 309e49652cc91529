"""What a player can do to one match. Each answers with the Match, and is safe to repeat."""

from rest_framework.request import Request
from rest_framework.response import Response

from api.serializers.matches import AddBots
from api.serializers.moves import read_move
from api.views.base import Endpoint
from games.services import creation, lobby, play


class MovesView(Endpoint):
    def post(self, request: Request, match_id: str) -> Response:
        ply, move = read_move(dict(request.data))
        return Response(self.as_seen(play.submit_move(match_id, self.player_id, ply, move)))


class JoinView(Endpoint):
    def post(self, request: Request, match_id: str) -> Response:
        self.body()
        return Response(self.as_seen(lobby.join(match_id, self.player_id)))


class LeaveView(Endpoint):
    def post(self, request: Request, match_id: str) -> Response:
        self.body()
        return Response(self.as_seen(lobby.leave(match_id, self.player_id)))


class DeclineView(LeaveView):
    """Leaving, under the name that somebody who was only invited would look for."""


class BotsView(Endpoint):
    def post(self, request: Request, match_id: str) -> Response:
        bots = self.body(AddBots)["bots"]
        return Response(self.as_seen(lobby.fill_with_bots(match_id, self.player_id, bots)))


class ResignView(Endpoint):
    def post(self, request: Request, match_id: str) -> Response:
        self.body()
        return Response(self.as_seen(play.resign(match_id, self.player_id)))


class RematchView(Endpoint):
    def post(self, request: Request, match_id: str) -> Response:
        self.body()
        return Response(self.as_seen(creation.rematch(match_id, self.player_id)))
