from tests.support.clients import ok

ROLES = """
METHOD PATH                          anonymous stranger seated narrow suspended moderator
GET    matches/{playing}/hint/       401       403n     200    200    403s      403n
GET    matches/{finished}/analysis/  202       202      202    202    403s      202
POST   matches/{finished}/analysis/  401       202      202    403f   403s      202
POST   positions/evaluation/         401       200      200    200    403s      200
POST   positions/moves/              401       200      200    200    403s      200
GET    me/mistakes/                  401       200      200    200    403s      200
"""

FUZZ_MATCHES = {"getAnalysis": "finished", "requestAnalysis": "finished"}


def prepare(world):
    ok(world.host.act(world.finished, "analysis"), 202)
    world.bodies["POST positions/evaluation/"] = {"position": world.playing}
    world.bodies["POST positions/moves/"] = {"position": world.playing, "bot": "hard"}


def prepare_fuzzing(world):
    ok(world.ana.act(world.finished, "analysis"), 202)


def fuzz_values(world, operation, match):
    # A deep one would have the worker compile the expert.
    return {
        "position": lambda: world.ana.read(f"matches/{world.finished['id']}/?ply=3"),
        "depth": lambda: "quick",
    }
