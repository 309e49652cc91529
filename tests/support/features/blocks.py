from tests.support.clients import guest, ok

ROLES = """
METHOD PATH               anonymous stranger seated narrow suspended moderator
GET    me/blocks/         401       200      200    403f   403s      200
POST   me/blocks/         401       201      201    403f   403s      201
DELETE me/blocks/banned/  401       404      204    403f   403s      404
"""


def prepare(world):
    ok(world.host.post("me/blocks/", {"username": "banned"}), 201)
    world.bodies["POST me/blocks/"] = {"username": "rival"}


def fuzz_values(world, operation, match):
    def blocked_guest():  # A block of Ben would stop their matches.
        block = world.ana.post("me/blocks/", {"username": guest(world.url).name})
        return ok(block, 201)["username"]

    return {"username": blocked_guest} if operation in ("blockPlayer", "unblockPlayer") else {}
