"""The released `verify` accepts the records of today's matches."""

import json

import pytest

from devstack.service import environment
from tests.support import tournaments
from tests.support.clients import ok, sign_up
from tests.support.clocks import run_out
from tests.support.matches import finished, play_out, start, won_by_resignation
from tests.support.records import eventful_match


def completed(ana, ben):
    return finished(ana, ben, rated=True)


def with_other_rules(ana, ben):
    return finished(ana, ben, rules={"forced_wasabi": True, "two_player_pudding_penalty": False})


def timed_out(ana, ben):
    match = start(ana, ben)
    for _ in range(48):
        run_out(match)
        if ana.fetch(match)["status"] != "playing":
            break
    assert any(event.get("auto") == "timeout" for event in ana.events(match))
    return match


def with_a_declined_invitation(ana, ben):
    invitee = sign_up()
    match = ana.create(invite=[invitee.name])
    ok(invitee.act(match, "decline"))
    ok(ben.act(match, "join"))
    return ok(ben.act(match, "resign"))


# Each takes two players and returns a finished match. A feature that gives matches another way
# to begin, go on or end adds a function here.
def with_a_reserve_and_changed_invitations(ana, ben):
    first, later = sign_up(), sign_up()
    match = ana.create(invite=[first.name], admit="invited", reserve_seconds=60)
    ok(ana.delete(f"matches/{match['id']}/invitations/{first.name}/"))
    for invitee, answer in ((later, "decline"), (first, "decline"), (ben, "join")):
        ok(ana.act(match, "invitations", {"username": invitee.name}))
        ok(invitee.act(match, answer))
    return ok(ben.act(match, "resign"))


def in_a_tournament(ana, ben):
    tournament = tournaments.started(ana, [ana, ben], rated=True, reserve_seconds=60)
    [match] = tournaments.matches(ana, tournament)
    return play_out(ana.fetch(match), ana, ben)


KINDS = [
    in_a_tournament,
    with_a_reserve_and_changed_invitations,
    completed,
    with_other_rules,
    won_by_resignation,
    timed_out,
    with_a_declined_invitation,
    eventful_match,
]


def record_of(player, match):
    return player.read(f"matches/{match['id']}/record/")


def verify(release, record):
    return release.manage(environment(), "verify", "-", stdin=json.dumps(record))


@pytest.mark.parametrize("play", KINDS)
def test_the_release_verifies_the_record(release, ana, ben, play):
    assert "Verified 1 record" in verify(release, record_of(ana, play(ana, ben)))


def test_the_release_refuses_a_record_that_was_altered(release, ana, ben):
    record = record_of(ana, won_by_resignation(ana, ben))
    record["fairness"]["seed"] = "0" * 64
    with pytest.raises(RuntimeError, match="commitment"):
        verify(release, record)
