ROLES = """
METHOD PATH                         anonymous stranger seated narrow suspended moderator
GET    me/invitations/              401       200      200    200    403s      200
POST   queue/                       401       200      200    403f   403s      200
POST   matches/{waiting}/join/      401       200      200    403f   403s      200
POST   matches/{waiting}/leave/     401       403n     200    403f   403s      403n
POST   matches/{waiting}/bots/      401       403n     200    403f   403s      403n
POST   matches/{invited}/decline/   401       403n     200    403f   403s      403n
POST   matches/{finished}/rematch/  401       403n     200    403f   403s      403n
"""

FUZZ_MATCHES = {
    "joinMatch": "invited",
    "declineInvitation": "invited",
    "leaveMatch": "waiting",
    "addBots": "waiting",
    "requestRematch": "finished",
}


def prepare(world):
    world.names["invited"] = world.rival.create(invite=["host"])["id"]
