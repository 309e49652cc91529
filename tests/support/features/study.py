from tests.support.clients import ok

ROLES = """
METHOD PATH                          anonymous stranger seated narrow suspended moderator
GET    matches/{playing}/hint/       401       403n     200    200    403s      403n
GET    matches/{finished}/analysis/  202       202      202    202    403s      202
POST   matches/{finished}/analysis/  401       202      202    403f   403s      202
"""

FUZZ_MATCHES = {"getAnalysis": "finished", "requestAnalysis": "finished"}


def prepare(world):
    ok(world.host.act(world.finished, "analysis"), 202)


def prepare_fuzzing(world):
    ok(world.ana.act(world.finished, "analysis"), 202)
