from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from tests.support.clients import ok, refused
from tests.support.matches import first_pick, mover, start, step


@pytest.fixture
def poll():
    """Start a long poll, and make sure that it is waiting."""
    with ThreadPoolExecutor() as pool:

        def begin(client, path):
            answer = pool.submit(client.get, path)
            assert not wait([answer], timeout=0.2).done
            return answer

        yield begin


@pytest.fixture
def duel(ana, ben):
    match = start(ana, ben)
    first = mover(match, [ana, ben])
    return match, first, ben if first is ana else ana


def test_turn_answers_when_the_turn_comes_and_not_for_a_token(duel, poll):
    match, first, second = duel
    assert first.read(f"matches/{match['id']}/turn/")["ply"] == 0
    answer = poll(second, f"matches/{match['id']}/turn/")
    menu = {"ply": 0, "type": "menu", "dice": match["legal"]["menu"]}
    step(ok(first.act(match, "moves", menu)), [first])
    assert ok(answer.result()) == second.fetch(match)
    assert ok(answer.result())["ply"] == 2


def test_turn_answers_when_the_match_ends(duel, poll):
    match, first, second = duel
    answer = poll(second, f"matches/{match['id']}/turn/?wait=600")
    ok(first.act(match, "resign"))
    assert ok(answer.result())["status"] == "finished"


def test_polls_answer_as_things_stand_when_their_time_is_up(duel):
    match, _, second = duel
    assert second.read(f"matches/{match['id']}/turn/?wait=0.1") == second.fetch(match)
    nothing = {"results": [], "next": None}
    assert second.read(f"matches/{match['id']}/events/?after={match['seq']}&wait=0.1") == nothing
    assert second.read("me/turns/?wait=0.1") == nothing


def test_turn_is_for_the_seated(ana, ben, poll):
    match = ana.create(seat_count=3)
    path = f"matches/{match['id']}/turn/"
    refused(ben.get(path), 403, "not_seated")
    refused(ana.get(f"{path}?wait=nan"), 400, "invalid")
    ok(ben.act(match, "join"))
    answer = poll(ben, path)
    ok(ben.act(match, "leave"))
    refused(answer.result(), 403, "not_seated")


def test_events_wait_for_the_next_and_page_like_any_list(duel, poll):
    match, first, second = duel
    answer = poll(second, f"matches/{match['id']}/events/?after={match['seq']}&wait=30&limit=1")
    ok(first.act(match, "resign"))
    page = ok(answer.result())
    assert page["results"] + second.read_all(page["next"]) == second.events(match)[-2:]


def test_my_turns_waits_for_any_match(duel, poll):
    match, first, second = duel
    answer = poll(second, "me/turns/?wait=30")
    ok(first.act(match, "moves", first_pick(match)))
    assert ok(answer.result())["results"] == [second.fetch(match)]


def test_one_call_lists_every_turn_that_is_due(ana, ben):
    matches = [start(ana, ben) for _ in range(15)]
    for match in matches:
        if match["to_move"] != 0:
            step(match, [ben])
    due = ana.read("me/turns/")["results"]
    assert [match["id"] for match in due] == [match["id"] for match in reversed(matches)]
    assert all(match["legal"]["pick"] and match["you"] == 0 for match in due)
