import hashlib

import pytest

from common import limits
from games.models import Match
from players.models import Block
from tests.support.clients import guest, ok, refused


def test_the_defaults(ana):
    response = ana.post("matches/")
    match = ok(response, 201)
    assert response.headers["Location"] == f"/api/v1/matches/{match['id']}/"
    expected = {
        "status": "waiting",
        "seat_count": 2,
        "rated": False,
        "rating_status": "unrated",
        "turn_seconds": 86400,
        "invite": [],
        "unlisted": False,
        "rules": {"two_player_pudding_penalty": True, "forced_wasabi": False},
        "you": 0,
        "ply": 0,
        "to_move": None,
        "deadline": None,
        "legal": None,
        "result": None,
    }
    assert {field: match[field] for field in expected} == expected
    assert [(s["player"], s["belt"]["dice"], s["tray"]) for s in match["seats"]] == [
        ("ana", [], []),
        (None, [], []),
    ]
    assert match == ana.fetch(match)


def test_settings_are_echoed_and_seats_follow_from_bots_and_invitations(ana, ben):
    settings = {"turn_seconds": 30, "unlisted": True}
    match = ana.create(
        bots=["EASY", " easy"], invite=["Ben"], rules={"forced_wasabi": True}, **settings
    )
    assert match.items() >= {**settings, "seat_count": 4, "invite": ["ben"]}.items()
    assert match["rules"] == {"two_player_pudding_penalty": True, "forced_wasabi": True}
    assert [seat["kind"] for seat in match["seats"]] == ["human", "house", "house", None]
    assert match["seats"][3]["held_for"] == "ben"


def test_a_full_match_starts_at_once_and_the_request_plays_no_bot(ana):
    match = ana.create(bots=["random"] * 4)
    assert (match["status"], match["ply"], match["expires_at"]) == ("playing", 0, None)
    assert (match["deadline"] is None) == (match["to_move"] != 0)


def test_the_seed_is_committed_at_creation_and_revealed_at_the_end(ana):
    match = ana.create()
    assert match["fairness"]["seed"] is None
    seed = ok(ana.act(match, "leave"))["fairness"]["seed"]
    assert hashlib.sha256(bytes.fromhex(seed)).hexdigest() == match["fairness"]["commitment"]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"seat_count": 1}, "seat_count"),
        ({"seat_count": 6}, "seat_count"),
        ({"seat_count": 2, "bots": ["easy", "easy"]}, "seat_count"),
        ({"bots": ["easy"] * 5}, "bots"),
        ({"bots": ["impossible"]}, "bots"),
        ({"bots": "easy"}, "bots"),
        ({"turn_seconds": 0}, "turn_seconds"),
        ({"turn_seconds": 604801}, "turn_seconds"),
        ({"rules": {"x": True}}, "rules.x"),
        ({"rules": {"forced_wasabi": 7}}, "rules.forced_wasabi"),
        ({"rules": []}, "rules"),
        ({"seats": 3}, "seats"),
        ({"rated": True, "rules": {"forced_wasabi": True}}, "rules"),
        ({"rated": True, "unlisted": True}, "unlisted"),
        ({"rated": True, "turn_seconds": 9}, "turn_seconds"),
        ({"invite": ["nobody"]}, "invite"),
        ({"invite": ["ANA"]}, "invite"),
        ({"invite": ["ben", "Ben"]}, "invite"),
        ({"invite": ["easy"]}, "invite"),
    ],
)
def test_bad_settings_are_named_and_create_nothing(ana, ben, body, field):
    assert field in refused(ana.post("matches/", body), 400, "invalid")["errors"]
    assert not Match.objects.exists()


def test_guests_stay_out_of_rated_matches(ana):
    visitor = guest()
    refused(visitor.post("matches/", {"rated": True}), 403, "forbidden")
    refused(visitor.post("queue/", {"rated": True}), 403, "forbidden")
    refused(visitor.act(ana.create(rated=True), "join"), 403, "forbidden")
    refused(ana.post("matches/", {"rated": True, "invite": [visitor.name]}), 400, "invalid")
    assert visitor.create(bots=["easy"])["status"] == "playing"


def test_an_idempotency_key_makes_creation_safe_to_repeat(ana, ben):
    key = {"Idempotency-Key": "one"}
    first, again = (ok(ana.post("matches/", {"seat_count": 3}, key), 201) for _ in range(2))
    assert again == first
    assert ok(ben.post("matches/", {"seat_count": 3}, key), 201)["id"] != first["id"]
    assert "Idempotency-Key" in refused(ana.post("matches/", {}, key), 400, "invalid")["errors"]
    assert Match.objects.count() == 2


def test_a_block_stops_invitations_both_ways(ana, ben):
    Block.objects.create(blocker_id=ana.id, blocked_id=ben.id)
    refused(ana.post("matches/", {"invite": ["ben"]}), 403, "forbidden")
    refused(ben.post("matches/", {"invite": ["ana"]}), 403, "forbidden")


def test_open_matches_are_limited(ana, ben, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "OPEN_MATCHES_PER_PLAYER", 2)
    first, _ = ana.create(), ana.create()
    refused(ana.post("matches/"), 429, "rate_limited")
    refused(ana.act(ben.create(), "join"), 429, "rate_limited")
    ok(ana.act(first, "leave"))
    assert ana.create()["status"] == "waiting"
