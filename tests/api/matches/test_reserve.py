"""The reserve, and the calls that tell the time."""

from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from games.models import Match
from tests.support.clients import ok, refused
from tests.support.clocks import run_out
from tests.support.matches import mover, start, step, won_by_resignation


def seconds_left(match):
    return (datetime.fromisoformat(match["deadline"]) - timezone.now()).total_seconds()


def leave(match, seconds):
    deadline = timezone.now() + timedelta(seconds=seconds)
    Match.objects.filter(public_id=match["id"]).update(deadline=deadline)


@pytest.mark.parametrize(("left", "kept"), [(1050, 1000), (400, 400), (-1, 0)])
def test_a_turn_uses_its_own_time_and_then_the_reserve(ana, ben, left, kept):
    match = start(ana, ben, turn_seconds=100, reserve_seconds=1000)
    seat = match["to_move"]
    assert seconds_left(match) == pytest.approx(1100, abs=8)
    leave(match, left)
    menu = {"ply": 0, "type": "menu", "dice": match["legal"]["menu"]}
    match = ok(mover(match, [ana, ben]).act(match, "moves", menu))
    assert match["seats"][seat]["reserve_seconds"] == 1000

    match = step(match, [ana, ben])
    while match["to_move"] != seat:
        match = step(match, [ana, ben])

    assert match["seats"][seat]["reserve_seconds"] == pytest.approx(kept, abs=8)
    assert match["seats"][1 - seat]["reserve_seconds"] == 1000
    assert seconds_left(match) == pytest.approx(100 + kept, abs=8)
    assert ana.fetch(match) == match | {"you": 0}


def test_a_time_out_empties_the_reserve_and_is_counted(ana, ben):
    match = start(ana, ben, turn_seconds=10, reserve_seconds=120)
    run_out(match)

    seat = ana.fetch(match)["seats"][match["to_move"]]
    assert (seat["reserve_seconds"], seat["timeouts_in_a_row"]) == (0, 1)
    before = ana.read(f"matches/{match['id']}/?ply=0")["seats"][match["to_move"]]
    assert before["timeouts_in_a_row"] == 0


@pytest.mark.parametrize("path", ["matches/", "queue/"])
@pytest.mark.parametrize(("turn", "most"), [(10, 300), (7 * 86400, 30 * 86400)])
def test_the_reserve_has_a_limit(ana, path, turn, most):
    answer = ana.post(path, {"turn_seconds": turn, "reserve_seconds": most + 1})

    assert "reserve_seconds" in refused(answer, 400, "invalid")["errors"]
    assert ana.post(path, {"turn_seconds": turn, "reserve_seconds": most}).status_code < 300


def test_the_queue_pairs_only_equal_reserves(ana, ben, cleo):
    seeks = ((ana, 120), (ben, 0), (cleo, 120))
    first, other, last = (ok(p.post("queue/", {"reserve_seconds": n}))["id"] for p, n in seeks)

    assert first == last != other


def test_a_key_is_not_reused_with_another_reserve(ana):
    key = {"Idempotency-Key": "one"}
    ok(ana.post("matches/", {}, key), 201)

    ok(ana.post("matches/", {"reserve_seconds": 0, "admit": "anybody"}, key), 201)
    refused(ana.post("matches/", {"reserve_seconds": 5}, key), 400, "invalid")


def test_the_time(anonymous):
    before = timezone.now() - timedelta(milliseconds=1)
    answer = anonymous.get("time/", {"Origin": "https://frontend.example"})

    assert before <= datetime.fromisoformat(ok(answer)["now"]) <= timezone.now()
    assert "Date" in answer.headers["Access-Control-Expose-Headers"]


def test_turns_by_deadline_put_the_most_urgent_first(ana, ben):
    matches = [start(ana, ben, turn_seconds=seconds) for seconds in (200, 100, 300)]
    for match in matches:
        if match["to_move"] == 1:
            step(match, [ben])

    due = ana.read_all("me/turns/?order=Deadline&limit=1")

    assert [match["turn_seconds"] for match in due] == [100, 200, 300]


def test_ended_since(ana, ben):
    late = start(ana, ben)
    won_by_resignation(ana, ben)
    start(ana, ben)
    ended_at = ok(ben.act(late, "resign"))["ended_at"]

    assert [m["id"] for m in ana.read_all(f"matches/?ended_since={ended_at}")] == [late["id"]]
    assert len(list(ana.get(f"players/ana/export/?ended_since={ended_at}").streaming_content)) == 1
