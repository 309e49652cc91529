import json
import shlex
import subprocess
import sys

from devstack import service
from devstack.process import Process, wait_for
from tests.support import servers
from tests.support.clients import sign_up

# Without site-packages, to show that it needs none.
BOT = [sys.executable, "-S", str(service.ROOT / "examples/bot.py")]


def test_it_finishes_its_match_across_a_crash_of_the_server(tmp_path):
    with servers.embedded(tmp_path / "server") as server:
        owner = sign_up(url=server.url, bot=True)
        env = service.environment(SUSHI_TOKEN=owner.token)
        with Process([*BOT, server.url], tmp_path / "bot.log", env) as bot:
            wait_for(lambda: "Playing" in bot.log.read_text())
            bot.freeze()
            (match,) = owner.read_all("matches/")
            assert match["status"] == "playing"
            server.kill()
            bot.thaw()
            wait_for(lambda: "Trying again" in bot.log.read_text())
            server.start().wait_ready()
            wait_for(lambda: not bot.running, 60)
            assert bot.stop() == 0, bot.log.read_text()

        (match,) = owner.read_all("matches/")
        assert match["end_reason"] == "completed"
        assert not any(event.get("auto") for event in owner.events(match))
        assert f"{owner.name} {match['result'][0]['score']}, easy" in bot.log.read_text()


def test_it_stops_with_the_reason_for_a_refusal(embedded_server):
    command = [*BOT, embedded_server.url, "grandmaster"]
    done = subprocess.run(command, env=service.environment(), capture_output=True, timeout=60)
    assert done.returncode == 1
    assert b"Use one of random, easy" in done.stderr


def test_it_beats_the_random_bot_in_the_arena(tmp_path):
    arena = ["arena", "--games", "40", "--seed", "1", "--jobs", "1", "--json"]
    env = service.environment(SUSHI_DATA_DIR=str(tmp_path))
    done = service.manage(env, *arena, f"exec:{shlex.join(BOT)}", "random")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["players"][0]["win_share"] > 0.8
