from api.schema.shapes.accounts import Scope
from api.schema.shapes.base import Shape, flag, list_of, moment, text


class Email(Shape):
    """Your private email address."""

    email = text(null=True)
    reset_available = flag("Whether this server can mail a link from `/accounts/reset/`.")


class Block(Shape):
    """A player whom you have blocked."""

    player_id = text()
    username = text()
    created_at = moment()


class Application(Shape):
    """A frontend that signs people in with OAuth."""

    client_id = text("Public. There is no client secret.")
    name = text()
    redirect_uris = list_of(text())
    created_at = moment()


class Authorization(Shape):
    """An application that you have let in."""

    client_id = text()
    name = text()
    author = text("The username of the player who registered it.")
    scopes = list_of(Scope())
    renewed_at = moment("When it last got a token.")
