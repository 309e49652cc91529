import pytest

from players.models import Block
from tests.support.clients import ok, refused


def seek(player, headers=None, **wanted):
    return ok(player.post("queue/", wanted, headers))


def test_seekers_fill_one_table(ana, ben, cleo):
    first = seek(ana, seat_count=3)
    assert (first["status"], first["turn_seconds"], first["rated"]) == ("waiting", 60, False)
    assert seek(ana, seat_count=3)["id"] == seek(ben, seat_count=3)["id"] == first["id"]
    last = seek(cleo, seat_count=3)
    assert (last["id"], last["status"]) == (first["id"], "playing")


def test_a_fitting_lobby_match_is_joined(ana, ben):
    match = ana.create(turn_seconds=60)
    assert seek(ben)["id"] == match["id"]


@pytest.mark.parametrize(
    "other",
    [
        {"seat_count": 3},
        {"rated": True},
        {"turn_seconds": 61},
        {"unlisted": True},
        {"rules": {"forced_wasabi": True}},
        {"invite": ["cleo"]},
    ],
)
def test_other_tables_do_not_fit(ana, ben, cleo, other):
    match = ana.create(**{"turn_seconds": 60, **other})
    assert seek(ben)["id"] != match["id"]


def test_blocked_players_are_not_paired(ana, ben, cleo):
    Block.objects.create(blocker_id=ana.id, blocked_id=ben.id)
    waiting = seek(ana)
    assert seek(ben)["id"] != waiting["id"]
    assert seek(cleo)["id"] == waiting["id"]


def test_a_repeat_with_a_key_finds_the_match_even_once_it_has_started(ana, ben):
    seek(ana)
    key = {"Idempotency-Key": "retry"}
    assert seek(ben, key)["id"] == seek(ben, key)["id"]
    assert seek(ben)["status"] == "waiting"


def test_a_rated_seek_needs_ten_second_turns(ana):
    refusal = refused(ana.post("queue/", {"rated": True, "turn_seconds": 5}), 400, "invalid")
    assert list(refusal["errors"]) == ["turn_seconds"]
