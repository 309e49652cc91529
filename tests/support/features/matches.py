from tests.support.matches import first_pick

ROLES = """
METHOD PATH                       anonymous stranger seated narrow suspended moderator
GET    me/turns/                  401       200      200    200    403s      200
GET    time/                      200       200      200    200    403s      200
GET    matches/                   200       200      200    200    403s      200
POST   matches/                   401       201      201    403f   403s      201
GET    matches/{playing}/         200       200      200    200    403s      200
GET    matches/{playing}/events/  200       200      200    200    403s      200
GET    matches/{playing}/stream/  200       200      200    200    403s      200
GET    matches/{playing}/turn/    401       403n     200    200    403s      403n
POST   matches/{playing}/moves/   401       403n     200    403f   403s      403n
POST   matches/{playing}/resign/  401       403n     200    403f   403s      403n
"""

FUZZ_MATCHES = {"streamMatch": "finished"}


def prepare(world):
    world.bodies["POST matches/{playing}/moves/"] = first_pick(world.playing)


def fuzz_values(world, operation, match):
    legal = match["legal"] or {"pick": [0], "chopsticks": {"take": [1]}}
    return {
        "ply": lambda: match["ply"],
        "die": lambda: legal["pick"][0],
        "dice": lambda: legal["pick"],
        "give": lambda: legal["pick"][0],
        "take": lambda: legal["chopsticks"]["take"][0],
        "invite": lambda: [world.ben.name],
    }
