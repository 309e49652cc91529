from tests.support.clients import ok

ROLES = """
METHOD PATH                 anonymous stranger seated narrow suspended moderator
GET    me/friends/          401       200      200    200    403s      200
POST   me/friends/          401       201      201    403f   403s      201
DELETE me/friends/rival/    401       404      204    403f   403s      404
"""


def prepare(world):
    ok(world.host.post("me/friends/", {"username": "rival"}), 201)
    world.bodies["POST me/friends/"] = {"username": "max"}


def fuzz_values(world, operation, match):
    def friend():
        return world.ana.post("me/friends/", {"username": world.ben.name}).json()["username"]

    return {"username": friend} if operation == "removeFriend" else {}
