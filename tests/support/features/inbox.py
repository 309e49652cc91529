ROLES = """
METHOD PATH              anonymous stranger seated narrow suspended moderator
GET    me/notices/       401       200      200    200    403s      200
GET    me/notices/read/  401       200      200    200    403s      200
POST   me/notices/read/  401       200      200    200    403s      200
GET    me/stream/        401       200      200    200    403s      200
GET    lobby/stream/     200       200      200    200    403s      200
"""


def prepare(world):
    world.bodies["POST me/notices/read/"] = {"seq": 1}
