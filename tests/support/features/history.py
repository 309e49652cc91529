ROLES = """
METHOD PATH                        anonymous stranger seated narrow suspended moderator
GET    players/host/export/        200       200      200    200    403s      200
GET    matches/{finished}/record/  200       200      200    200    403s      200
"""

FUZZ_MATCHES = {"getRecord": "finished"}
