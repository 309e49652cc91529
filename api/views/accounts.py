from datetime import timedelta

from django.db import transaction
from rest_framework.request import Request
from rest_framework.response import Response

from api.serializers.paging import PageQuery, page
from api.serializers.players import SignIn, SignUp, player_json, token_json
from api.views.base import Endpoint
from players import ranking
from players.models import Player, Scope
from players.selectors import live_tokens
from players.services import accounts, tokens


class PlayersView(Endpoint):
    write_scope = None

    def post(self, request: Request) -> Response:
        with transaction.atomic():
            return _welcome(accounts.register(**self.body(SignUp)))


class GuestsView(Endpoint):
    write_scope = None

    def post(self, request: Request) -> Response:
        self.body()
        with transaction.atomic():
            return _welcome(accounts.register_guest())


class MeView(Endpoint):
    read_scope = Scope.READ

    def get(self, request: Request) -> Response:
        player = self.player()
        return Response(player_json(player, ranking.rank_of(player)))


class TokensView(Endpoint):
    read_scope = Scope.ACCOUNT
    write_scope = None

    def get(self, request: Request) -> Response:
        query = self.query(PageQuery)
        mine = live_tokens().filter(player=self.player_id).order_by("-pk")
        if query["cursor"] is not None:
            mine = mine.filter(pk__lt=query["cursor"])
        entries = list(mine[: query["limit"] + 1])
        return Response(page(request, entries, query["limit"], lambda t: t.pk, token_json))

    def post(self, request: Request) -> Response:
        body = self.body(SignIn)
        player = accounts.sign_in(body["username"], body["password"])
        lifetime = timedelta(seconds=body["expires_in"]) if "expires_in" in body else None
        token, secret = tokens.issue(
            player, name=body["name"], scopes=body["scopes"], lifetime=lifetime
        )
        who = player_json(player, ranking.rank_of(player))
        return Response({"token": secret, **token_json(token), "player": who}, 201)


class TokenView(Endpoint):
    write_scope = Scope.ACCOUNT

    def delete(self, request: Request, token_id: int) -> Response:
        tokens.revoke(self.player_id, token_id)
        return Response(status=204)


def _welcome(player: Player) -> Response:
    _, secret = tokens.issue(player)
    return Response({"player": player_json(player, rank=None), "token": secret}, 201)
