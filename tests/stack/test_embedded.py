"""Stopping, killing and restarting the embedded form."""

import signal
from functools import partial

import pytest

from benchmarks.faults import faults, storm
from devstack.service import embedded
from tests.stack.support import once_rated, start_against_bot
from tests.support.clients import Client, ok, refused, sign_up
from tests.support.matches import play_out, start
from tests.support.streams import batch, watch


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    with embedded(tmp_path_factory.mktemp("embedded"), SUSHI_RATE_LIMITS="off") as web:
        yield web


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_it_stops_cleanly_in_the_thick_of_it_and_carries_on(web, stop):
    player, other = sign_up(url=web.url), sign_up(url=web.url)
    rated = once_rated(player, play_out(start(player, other, rated=True), player, other))
    watched = start(player, other)
    logged = len(web.log.read_text())

    with watch(Client(web.url), watched) as messages:
        batch(messages)
        ok(player.act(rated, "analysis"), 202)
        thinking = [start_against_bot(player, "expert") for _ in range(4)]
        status = web.stop(stop)
        said = web.log.read_text()[logged:]
        web.start().wait_ready()
        assert not any("data" in message for message in messages)  # It raises if it was cut.

    assert status == 0
    assert "Traceback" not in said
    assert "ERROR" not in said
    assert player.fetch(rated) == rated
    for match in thinking:
        assert player.read(f"matches/{match['id']}/turn/?wait=60")["ply"] > match["ply"]


def test_nothing_is_lost_when_it_is_killed(web):
    plan = storm.Plan(matches=3, faults=1, seed=1, tables=3, longest_fault=1)

    outcome = storm.run([web], web.env, {"kill": partial(faults.killed, web)}, plan)

    assert outcome.violations == []
    assert outcome.setbacks["no answer"]


def test_there_are_no_metrics_until_a_token_is_set(web):
    refused(Client(web.url).get("/metrics", {"Authorization": "Bearer"}), 404, "not_found")
