"""Presence and chat on live servers. In the cluster, Ana and Ben call different web processes."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial

import pytest

from devstack.process import wait_for
from tests.stack.support import at_once, sql
from tests.support.chat import chat_of, heard, say
from tests.support.clients import PASSWORD, ok, sign_up
from tests.support.matches import mover, start
from tests.support.streams import parse


@pytest.fixture(params=["embedded_server", "cluster"])
def players(request):
    service = request.getfixturevalue(request.param)
    webs = getattr(service, "webs", [service])
    return [sign_up(url=webs[number % len(webs)].url) for number in range(3)]


@contextmanager
def chat_stream(client):
    with client.http.stream("GET", "/api/v1/me/stream/", headers=client.headers) as response:
        messages = parse(response.iter_lines())
        yield (each for each in messages if each.get("event", "").startswith("chat"))


def is_online(viewer, player):
    return viewer.read(f"players/{player.name}/")["online"]


def test_a_stream_a_brief_poll_and_one_answered_at_once_each_count_as_online(players):
    streamer, *pollers = players
    idle = sign_up(url=streamer.url)
    match = start(*pollers)
    busy = mover(match, pollers)
    [patient] = (each for each in pollers if each is not busy)
    idle.read("me/turns/")
    assert not any(is_online(idle, each) for each in players)
    assert busy.read("me/turns/?wait=30")["results"]
    assert not patient.read("me/turns/?wait=0.01")["results"]
    with chat_stream(streamer):
        pass
    wait_for(lambda: all(is_online(idle, each) for each in players))
    assert is_online(streamer, idle) is False


def test_a_long_poll_waits_past_what_its_caller_may_not_see(players):
    ana, ben, cleo = players
    match = start(*players)
    ok(ana.post("me/blocks/", {"username": ben.name}), 201)
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(ana.read, f"{chat_of(match)}?wait=30")
        assert not wait([answer], timeout=0.2).done
        ok(say(ben, match, "Unwanted"), 201)
        assert not wait([answer], timeout=0.3).done
        welcome = ok(say(cleo, match, "Welcome"), 201)
        assert answer.result() == {"results": [welcome], "next": None}
    assert ana.read(f"{chat_of(match)}?after=2&wait=0.1")["results"] == []


def test_one_stream_carries_every_table_but_no_blocked_or_deleted_player(players):
    ana, ben, cleo = players
    first, second, elsewhere = start(ana, ben), start(ana, cleo), start(ben, cleo)
    ok(say(ben, first, "Before the stream"), 201)
    ok(ana.post("me/blocks/", {"username": cleo.name}), 201)
    with chat_stream(ana) as stream:
        ok(say(cleo, second, "Unwanted"), 201)
        ok(say(ben, elsewhere, "Private"), 201)
        for author, match in ((ben, first), (ana, second)):
            sent = ok(say(author, match, "One\n\ndata: two"), 201)
            assert next(stream) == {"event": "chat", "data": sent | {"match": match["id"]}}
        for author in (cleo, ben):
            assert author.delete("me/", {"password": PASSWORD}).status_code == 204
        assert [next(stream), next(stream)] == [
            {"event": "chat_removed", "data": {"match": first["id"], "seq": seq}} for seq in (2, 1)
        ]


def test_racing_messages_are_numbered_once_and_all_streamed(players):
    ana, ben, cleo = players
    tables = [start(ana, ben, cleo), start(ben, ana)]
    sends = [
        partial(say, author, match, f"{author.name} {n}", key=f"{match['id']} {n}")
        for n in range(3)
        for author in (ana, ben)
        for match in tables
    ]
    with chat_stream(ana) as stream:
        assert {answer.status_code for answer in at_once(*sends, *sends)} == {201}
        streamed = [next(stream)["data"] for _ in sends]
    for match in tables:
        here = [message for message in streamed if message["match"] == match["id"]]
        assert [message["seq"] for message in here] == [1, 2, 3, 4, 5, 6]
        assert heard(ben, match) == [message["text"] for message in here]


def test_no_message_outlives_an_account_that_is_deleted_meanwhile(cluster):
    ana, ben = (sign_up(url=web.url) for web in cluster.webs)
    match = start(ana, ben)
    deletion, *sent = at_once(
        partial(ben.delete, "me/", {"password": PASSWORD}),
        *(partial(say, author, match, "Hello") for author in (ana, ben.at(ana.url)) * 8),
    )
    assert deletion.status_code == 204
    assert {answer.status_code for answer in sent} <= {201, 401, 403}
    authors = sql(
        cluster, "SELECT player_id FROM games_chatmessage WHERE chat_id = %s", match["id"]
    )
    assert authors == [(ana.id,)] * 8
