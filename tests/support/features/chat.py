from games.models import ChatMessage
from players.models import Player
from players.models.player import FOR_GOOD
from tests.support.clients import ok

ROLES = """
METHOD PATH                      anonymous stranger seated narrow suspended moderator
GET    matches/{playing}/chat/   401       403n     200    200    403s      403n
POST   matches/{playing}/chat/   401       403n     201    403f   403s      403n
POST   matches/{finished}/chat/  401       403n     201    403f   403s      403n
"""


def prepare(world):
    for match in ("playing", "finished"):
        request = f"POST matches/{{{match}}}/chat/"
        world.bodies[request] = {"text": "Good game."}
        ok(world.call(world.rival, request), 201)
    world.names["message"] = ChatMessage.objects.get(chat=world.playing["id"]).pk
    Player.objects.filter(pk=world.names["banned"]).update(muted_until=FOR_GOOD)
