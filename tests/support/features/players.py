ROLES = """
METHOD PATH                      anonymous stranger seated narrow suspended moderator
GET    bots/                     200       200      200    200    403s      200
GET    leaderboard/              200       200      200    200    403s      200
GET    players/                  200       200      200    200    403s      200
GET    players/host/             200       200      200    200    403s      200
GET    players/host/ratings/     200       200      200    200    403s      200
GET    players/host/statistics/  200       200      200    200    403s      200
"""


def fuzz_values(world, operation, match):
    return {"versus": lambda: world.ana.name}
