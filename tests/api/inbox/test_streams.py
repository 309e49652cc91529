"""me/stream/, the long poll and lobby/stream/, on a real server."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clients import Client, ok, sign_up
from tests.support.matches import first_pick, mover, start, step
from tests.support.notices import following


@pytest.fixture
def ana(embedded_server):
    return sign_up(url=embedded_server.url)


@pytest.fixture
def ben(embedded_server):
    return sign_up(url=embedded_server.url)


def named(messages, name):
    return (message for message in messages if message.get("event") == name)


def test_a_stream_starts_from_now_or_resumes(ana, ben):
    first = ana.create(invite=[ben.name])
    assert ben.read("me/notices/?wait=9")["results"][0]["match"] == first["id"]
    with following(ben, "me/stream/") as messages:
        second = ana.create(invite=[ben.name])
        message = next(messages)
    assert message == {"id": "2", "data": ben.read("me/notices/?after=1")["results"][0]}
    assert message["data"]["match"] == second["id"]
    with following(ben, "me/stream/?after=0") as messages:
        assert [next(messages)["id"], next(messages)["id"]] == ["1", "2"]
    with following(ben, "me/stream/?after=0", {"Last-Event-ID": "1"}) as messages:
        assert next(messages)["id"] == "2"
    with following(ben, "me/stream/?after=99") as messages:  # As after a restore from a backup.
        ana.create(invite=[ben.name])
        assert next(messages)["id"] == "3"


def test_a_long_poll_waits_for_a_notice(ana, ben):
    assert ben.read("me/notices/?wait=0.1") == {"results": [], "next": None}
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(ben.read, "me/notices/?wait=20")
        time.sleep(0.2)
        ana.create(invite=[ben.name])
        assert [notice["type"] for notice in poll.result(9)["results"]] == ["invited"]


@pytest.mark.parametrize("turn_seconds", [600, 86400])
def test_each_turn_comes_once_and_a_token_is_no_turn(ana, ben, turn_seconds):
    match = start(ana, ben, turn_seconds=turn_seconds)
    player = mover(match, [ana, ben])
    with following(player, "me/stream/") as messages:
        turns = named(messages, "turn")
        assert next(turns) == {"event": "turn", "data": player.fetch(match)}
        for _ in range(3):
            menu = {"ply": match["ply"], "type": "menu", "dice": match["legal"]["menu"][:1]}
            match = ok(player.act(match, "moves", menu))
            time.sleep(0.1)  # Time for a repeat to be sent.
            match = step(match, [ana, ben])
            while mover(match, [ana, ben]) is not player:
                match = step(match, [ana, ben])
            assert next(turns)["data"] == player.fetch(match)


def test_a_turn_in_one_match_repeats_no_other(ana):
    matches = [start(ana, bots=["random"]) for _ in range(3)]
    due = {m["id"]: ana.read(f"matches/{m['id']}/turn/") for m in matches}
    with following(ana, "me/stream/") as messages, following(ana, "me/stream/") as other_tab:
        both = [named(messages, "turn"), named(other_tab, "turn")]
        for turns in both:
            assert {next(turns)["data"]["id"] for _ in due} == due.keys()
        for match in due.values():
            ok(ana.act(match, "moves", first_pick(match)))
            assert [next(turns)["data"]["id"] for turns in both] == [match["id"]] * 2


def test_the_lobby_is_each_viewers_own(ana, ben, embedded_server):
    stranger = Client(embedded_server.url)

    def catch_up(client, messages):
        """Other tests' tables may expire meanwhile, so the list is read anew each time."""
        page = next(messages)["data"]
        while page != client.read("matches/?status=waiting"):
            page = next(messages)["data"]
        return {match["id"]: match["you"] for match in page["results"]}

    with (
        following(ana, "lobby/stream/") as anas,
        following(ben, "lobby/stream/") as bens,
        following(stranger, "lobby/stream/") as strangers,
    ):
        assert next(strangers)["event"] == next(anas)["event"] == next(bens)["event"] == "lobby"
        public, private = ana.create()["id"], ben.create(unlisted=True)["id"]
        assert catch_up(ana, anas)[public] == 0
        assert catch_up(ben, bens).items() >= {public: None, private: 0}.items()
        assert catch_up(stranger, strangers).keys() & {public, private} == {public}
        ok(ben.post("me/blocks/", {"username": ana.name}), 201)
        assert public not in catch_up(ben, bens)
