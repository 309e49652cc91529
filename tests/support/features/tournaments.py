from tests.support.clients import ok
from tests.support.tournaments import act, create

ROLES = """
METHOD PATH                                    anonymous stranger seated narrow suspended moderator
GET    tournaments/                            200       200      200    200    403s      200
POST   tournaments/                            401       201      201    403f   403s      201
GET    tournaments/{tournament}/               200       200      200    200    403s      200
PATCH  tournaments/{tournament}/               401       403f     200    403f   403s      403f
POST   tournaments/{tournament}/join/          401       200      200    403f   403s      200
POST   tournaments/{tournament}/leave/         401       200      200    403f   403s      200
POST   tournaments/{tournament}/start/         401       403f     200    403f   403s      403f
POST   tournaments/{tournament}/cancel/        401       403f     200    403f   403s      403f
POST   tournaments/{tournament}/remove/        401       403f     200    403f   403s      403f
GET    tournaments/{tournament}/standings/     200       200      200    200    403s      200
GET    tournaments/{tournament}/standings.csv/ 200       200      200    200    403s      200
GET    tournaments/{tournament}/stream/        200       200      200    200    403s      200
"""


def prepare(world):
    world.names["tournament"] = create(world.host, [world.host, world.rival])["id"]
    world.bodies["POST tournaments/"] = world.bodies["PATCH tournaments/{tournament}/"] = {
        "name": "Spring cup"
    }
    world.bodies["POST tournaments/{tournament}/remove/"] = {"username": "rival"}


def fuzz_values(world, operation, match):
    def tournament_id():
        tournament = create(world.ana, [world.ana, world.ben], rounds=1)
        if operation == "streamTournament":  # Or it would never end.
            ok(act(world.ana, tournament, "cancel"))
        return tournament["id"]

    return {"tournament_id": tournament_id, "tournament": tournament_id}
