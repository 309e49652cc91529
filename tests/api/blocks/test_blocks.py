import pytest

from common import limits
from tests.support.clients import ok, refused
from tests.support.matches import start


def block(player, name):
    return player.post("me/blocks/", {"username": name})


def test_blocks_are_listed_privately_and_lifted(ana, ben):
    entry = ok(block(ana, "BEN"), 201)

    assert (entry["username"], entry["player_id"]) == ("ben", ben.player["id"])
    assert [ok(block(ana, "ben"))] == ana.read_all("me/blocks/") == [entry]
    assert ben.read_all("me/blocks/") == []
    refused(ben.delete("me/blocks/ana/"), 404, "not_found")
    assert ana.delete("me/blocks/Ben/").status_code == 204
    assert ben.create(invite=["ana"])["invite"] == ["ana"]


@pytest.mark.parametrize("name", ["ana", "easy", "nobody"])
def test_who_cannot_be_blocked(ana, name):
    assert "username" in refused(block(ana, name), 400, "invalid")["errors"]


def test_a_block_keeps_both_apart(ana, ben):
    block(ana, "ben")

    for one, other in ((ana, ben), (ben, ana)):
        refused(one.post("matches/", {"invite": [other.name]}), 403, "forbidden")
        refused(one.act(other.create(), "join"), 403, "forbidden")
    assert ok(ana.post("queue/"))["id"] != ok(ben.post("queue/"))["id"]


def test_a_block_drops_the_invitations_between_the_two(ana, ben, cleo):
    between = [ana.create(invite=["ben"]), ben.create(invite=["ana"])]
    with_both, unrelated = cleo.create(invite=["ana", "ben"]), cleo.create(invite=["ben"])
    playing = start(ana, ben)
    block(ana, "ben")

    assert [ana.fetch(match)["invite"] for match in between] == [[], []]
    assert ana.fetch(with_both)["invite"] == ana.fetch(unrelated)["invite"] == ["ben"]
    assert ana.read_all("me/invitations/") == []
    assert ana.fetch(playing)["status"] == "playing"


def test_the_list_has_an_end(ana, ben, cleo, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "BLOCKS_PER_PLAYER", 1)
    ok(block(ana, "ben"), 201)

    refused(block(ana, "cleo"), 403, "forbidden")
    assert len(ana.read_all("me/blocks/")) == 1
