from tests.support.moderators import report

ROLES = """
METHOD PATH      anonymous stranger seated narrow suspended moderator
GET    reports/  401       200      200    200    403s      200
POST   reports/  401       201      201    403f   403s      201
"""


def prepare(world):
    world.names["report"] = report(world.rival, player="host", match=world.playing["id"])["id"]
    world.bodies["POST reports/"] = {"player": "rival", "reason": "Slow."}
