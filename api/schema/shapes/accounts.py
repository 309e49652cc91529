from api.schema.shapes.base import Shape, list_of, moment, text, words
from api.schema.shapes.players import Player
from players import models

Scope = words("Scope", models.Scope.values, "What a token may do.")


class Welcome(Shape):
    """A new player, signed in."""

    player = Player()
    token = text("Send it as `Authorization: Bearer TOKEN`. It is shown only this once.")


class Token(Shape):
    """A token, without its secret."""

    id = text()
    name = text()
    scopes = list_of(Scope())
    created_at = moment()
    expires_at = moment(null=True)


class NewToken(Token, Welcome):
    """A new token, with its secret and its owner."""
