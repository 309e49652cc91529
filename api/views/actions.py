"""What a player can do to one match. Each answers with the Match, and is safe to repeat."""

from rest_framework.request import Request
from rest_framework.response import Response

from api.schema import operation
from api.schema.shapes.matches import Match
from api.schema.shapes.table import any_move
from api.serializers.matches import AddBots
from api.serializers.moves import read_move
from api.views.base import Endpoint
from games.services import creation, lobby, play


class MovesView(Endpoint):
    @operation(
        "makeMove",
        body=any_move(),
        answers={200: (Match, "The match after the move.")},
        errors=["not_seated", "match_not_playing", "stale_move", "not_your_turn", "illegal_move"],
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Make a move.

        Spend any number of `menu` and `chopsticks` tokens, one call each, then `pick` a die, which
        ends your turn. The match's `legal` has the dice that you can name.

        `ply` makes a move happen exactly once. The same move with the same `ply`, however much
        later, answers 200 with the current match and changes nothing.
        """
        ply, move = read_move(dict(request.data))
        return Response(self.as_seen(play.submit_move(match_id, self.player_id, ply, move)))


class JoinView(Endpoint):
    @operation("joinMatch", answers={200: Match}, errors=["match_full", "match_not_waiting"])
    def post(self, request: Request, match_id: str) -> Response:
        """Join a match.

        Takes the seat that is held for you, or else an open one. The match starts once it is full.
        A block between you and one of its players, or a guest in a rated match, is `forbidden`.
        """
        self.body()
        return Response(self.as_seen(lobby.join(match_id, self.player_id)))


class LeaveView(Endpoint):
    @operation("leaveMatch", answers={200: Match}, errors=["not_seated", "match_not_waiting"])
    def post(self, request: Request, match_id: str) -> Response:
        """Leave a waiting match.

        Frees your seat. The last person out aborts the match. Once it has started, resign instead.
        """
        self.body()
        return Response(self.as_seen(lobby.leave(match_id, self.player_id)))


class DeclineView(LeaveView):
    """Leaving, under the name that somebody who was only invited would look for."""

    @operation(
        "declineInvitation", answers={200: Match}, errors=["not_seated", "match_not_waiting"]
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Decline an invitation.

        Opens the seat that was held for you, or aborts the match if it is a rematch.
        """
        return super().post(request, match_id)


class BotsView(Endpoint):
    @operation(
        "addBots",
        body=AddBots,
        answers={200: Match},
        errors=["not_seated", "match_not_waiting", "match_full"],
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Fill the open seats with house bots.

        Only the creator of a waiting match can. Seats that are held for invited players stay held.
        """
        bots = self.body(AddBots)["bots"]
        return Response(self.as_seen(lobby.fill_with_bots(match_id, self.player_id, bots)))


class ResignView(Endpoint):
    @operation("resignMatch", answers={200: Match}, errors=["not_seated", "match_not_playing"])
    def post(self, request: Request, match_id: str) -> Response:
        """Resign.

        You place below all who stay, and the server picks for your seat. If that leaves one player,
        or only house bots, the match finishes there.
        """
        self.body()
        return Response(self.as_seen(play.resign(match_id, self.player_id)))


class RematchView(Endpoint):
    @operation(
        "requestRematch",
        answers={200: (Match, "The new match.")},
        errors=["not_seated", "match_not_finished", "match_full"],
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Ask for a rematch.

        A finished match has one rematch, with the same settings and the same players invited.
        Whoever asks first creates it, and asking takes your seat in it.
        """
        self.body()
        return Response(self.as_seen(creation.rematch(match_id, self.player_id)))
