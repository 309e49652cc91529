ROLES = """
METHOD PATH                         anonymous stranger seated narrow suspended moderator
GET    me/invitations/              401       200      200    200    403s      200
POST   queue/                       401       200      200    403f   403s      200
POST   matches/{waiting}/join/      401       200      200    403f   403s      200
POST   matches/{waiting}/leave/     401       403n     200    403f   403s      403n
POST   matches/{waiting}/bots/      401       403n     200    403f   403s      403n
POST   matches/{waiting}/invitations/ 401     403n     200    403f   403s      403n
DELETE matches/{inviting}/invitations/rival/ 401 403n  200    403f   403s      403n
POST   matches/{invited}/decline/   401       403n     200    403f   403s      403n
POST   matches/{finished}/rematch/  401       403n     200    403f   403s      403n
"""

FUZZ_MATCHES = {
    "joinMatch": "invited",
    "declineInvitation": "invited",
    "leaveMatch": "waiting",
    "invitePlayer": "waiting",
    "withdrawInvitation": "inviting",
    "addBots": "waiting",
    "requestRematch": "finished",
}


def prepare(world):
    world.names["invited"] = world.rival.create(invite=["host"])["id"]
    world.names["inviting"] = world.host.create(invite=["rival"])["id"]
    world.bodies["POST matches/{waiting}/invitations/"] = {"username": "rival"}
