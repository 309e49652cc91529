"""Looking after one's own account. Whatever could take it over needs the password too."""

from typing import cast

from rest_framework.request import Request
from rest_framework.response import Response

from api.auth import Caller
from api.schema import operation
from api.schema.shapes import me as shapes
from api.schema.shapes.players import Player as PlayerShape
from api.serializers.accounts import EmailChange, PasswordChange, email_json
from api.serializers.players import NewAccount, player_json
from api.views.base import AccountEndpoint, Endpoint
from players.addresses import address_of
from players.errors import NotAuthenticated
from players.models import Player
from players.services import accounts, passwords, tokens


class _Guarded(AccountEndpoint):
    def confirmed(self, password: str) -> Player:
        player = self.player()
        passwords.confirm(player, password, address_of(self.request))
        return player


class PasswordView(_Guarded):
    @operation("changePassword", body=PasswordChange, answers={204: "The password is changed."})
    def post(self, request: Request) -> Response:
        """Change your password.

        Every other token is revoked, those of applications too, and browser sessions end.
        """
        body = self.body(PasswordChange)
        keep = cast(Caller, self.caller).token_digest
        passwords.change(self.confirmed(body["password"]), body["new_password"], keep_token=keep)
        return Response(status=204)


class EmailView(_Guarded):
    @operation("getEmail", answers={200: shapes.Email})
    def get(self, request: Request) -> Response:
        """Read your email address.

        No other call shows it.
        """
        return Response(email_json(self.player().email))

    @operation("setEmail", body=EmailChange, answers={200: shapes.Email})
    def post(self, request: Request) -> Response:
        """Set or remove your email address.

        It is optional, and used only to reset a forgotten password.
        """
        body = self.body(EmailChange)
        email = body["email"] or ""
        accounts.set_email(self.confirmed(body["password"]), email)
        return Response(email_json(email))


class UpgradeView(AccountEndpoint):
    @operation("upgradeGuest", body=NewAccount, answers={200: PlayerShape})
    def post(self, request: Request) -> Response:
        """Turn a guest into an account.

        Your id, matches and token stay.
        """
        player = accounts.upgrade(self.player(), **self.body(NewAccount))
        return Response(player_json(player, rank=None))


class SignOutView(Endpoint):
    write_scope = None

    @operation("signOut", answers={204: "The token no longer works."}, any_token=True)
    def delete(self, request: Request) -> Response:
        """Sign out.

        Revokes the token that this call is made with, whatever its kind and scopes.
        """
        if self.caller is None:
            raise NotAuthenticated("Send the token to revoke as `Authorization: Bearer TOKEN`.")
        tokens.sign_out(self.caller.id, self.caller.token_digest)
        return Response(status=204)
