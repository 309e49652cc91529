"""What the streams read and send, with this test in the place of the hub."""

from datetime import timedelta

import pytest
from django.utils import timezone

from api.inbox import lobby, topics, visits
from api.live.holds import Deferred, hold_of
from api.matches import topics as match_topics
from games.lobby import survey
from games.matches.store import sql
from games.models import Match
from players.inbox import notices
from players.models import Player
from tests.support.clients import ok
from tests.support.jobs import drain_outbox
from tests.support.matches import mover, start, step
from tests.support.streams import parse


class Stream:
    def __init__(self, client, path):
        response = client.get(path)
        self.opening = list(parse(response.content.decode().splitlines()))
        self.hold = hold_of(response)
        self.seqs = {follow: follow.seq for follow in self.hold.follows}
        self.pause = None

    def check(self):
        frames = b""
        for follow, known in self.seqs.items():
            topic, name = follow.topic, follow.name
            if topic.is_ahead(topic.latest([name]).get(name, known), known):
                update = topic.read({name: known})[name]
                self.seqs[follow], rendered = update.seq, follow.render(update, known)
                if isinstance(rendered, Deferred):
                    self.pause, rendered = rendered.seconds, rendered.frames()
                frames += rendered or b""
        return list(parse(frames.decode().splitlines()))


def test_a_long_backlog_resumes_whole(ana, monkeypatch):
    monkeypatch.setattr(topics, "BATCH", 3)
    for _ in range(9):
        notices.send([ana.id], "your_turn")
    drain_outbox()
    stream = Stream(ana, "me/stream/?after=1")
    messages = stream.opening + stream.check() + stream.check() + stream.check()
    assert [int(message["id"]) for message in messages] == list(range(2, 10))


def test_a_new_turn_loads_only_its_own_match(ana, ben, monkeypatch):
    matches = [start(ana, ben, turn_seconds=600) for _ in range(4)]
    *_, last = [m if mover(m, [ana, ben]) is ana else step(m, [ana, ben]) for m in matches]
    stream = Stream(ana, "me/stream/")
    assert len(stream.opening) == 4
    last = step(last, [ana, ben])
    while mover(last, [ana, ben]) is ben:
        last = step(last, [ana, ben])
    loaded, fetch = [], sql.fetch_matches
    monkeypatch.setattr(sql, "fetch_matches", lambda ids: loaded.extend(ids) or fetch(ids))
    assert [message["data"]["ply"] for message in stream.check()] == [last["ply"]]
    assert (stream.check(), loaded) == ([], [last["id"]])


def test_an_open_stream_keeps_quick_tables_waiting(ana, monkeypatch):
    monkeypatch.setattr(visits, "_GATHER_SECONDS", 0)
    ana.create(turn_seconds=60)
    soon = timezone.now() + timedelta(seconds=30)
    Match.objects.update(expires_at=soon)
    stream = Stream(ana, "me/stream/")
    assert Match.objects.get().expires_at > soon
    Match.objects.update(expires_at=soon)
    assert stream.hold.while_open()
    assert Match.objects.get().expires_at > soon


@pytest.mark.parametrize(("page", "newest"), [(50, 500), (2, 500), (2, 3)])
def test_the_lobby_is_always_what_the_list_would_show(
    ana, ben, cleo, anonymous, monkeypatch, page, newest
):
    monkeypatch.setattr(lobby, "PAGE", page)
    monkeypatch.setattr(survey, "_NEWEST", newest)
    viewers = [ana, ben, cleo, anonymous]
    streams = [Stream(viewer, "lobby/stream/") for viewer in viewers]
    shown = [stream.opening[0]["data"] for stream in streams]

    def compare():
        for n, (viewer, stream) in enumerate(zip(viewers, streams, strict=True)):
            for message in stream.check():
                assert message["data"] != shown[n]
                shown[n] = message["data"]
            listed = viewer.read(f"matches/?status=waiting&limit={page}")
            assert shown[n]["results"] == listed["results"]
            assert bool(shown[n]["next"]) == bool(listed["next"])

    table = ana.create(seat_count=4)
    compare()
    for change in (
        lambda: ok(ana.act(table, "invitations", {"username": "ben"})),
        lambda: ok(ben.act(table, "join")),
        lambda: ok(cleo.post("me/blocks/", {"username": "ben"}), 201),
        lambda: Player.objects.filter(pk=ana.id).update(username="Ana"),
        lambda: cleo.delete("me/blocks/ben/"),
        lambda: cleo.create(),
        lambda: ana.create(),
        lambda: ben.create(admit="invited", invite=["cleo"]),
        lambda: ben.create(unlisted=True),
        lambda: ok(ben.post("me/blocks/", {"username": "ana"}), 201),
    ):
        change()
        compare()


def test_the_lobby_waits_out_the_second_and_viewers_share_its_reads(
    ana, ben, cleo, django_assert_num_queries, monkeypatch
):
    monkeypatch.setattr(lobby, "PAUSE_SECONDS", 1000)
    stream = Stream(ben, "lobby/stream/")
    ana.create()
    assert len(stream.check()) == 1
    assert 900 < stream.pause < 1000
    with django_assert_num_queries(2):
        assert stream.check() == []
    update = lobby.LobbyUpdate()
    with django_assert_num_queries(0):
        frames = {update.frame_for(viewer, "") for viewer in (ana.id, ben.id, cleo.id, None)}
    assert len(frames) == 2


@pytest.mark.parametrize(("fresh_seconds", "loads"), [(60, 1), (0, 2)])
def test_a_turn_shares_a_fresh_reading_of_its_match(ana, ben, monkeypatch, fresh_seconds, loads):
    monkeypatch.setattr(match_topics, "_FRESH_SECONDS", fresh_seconds)
    match = start(ana, ben, turn_seconds=600)
    waiting = ben if mover(match, [ana, ben]) is ana else ana
    table, own = Stream(waiting, f"matches/{match['id']}/stream/"), Stream(waiting, "me/stream/")
    step(match, [ana, ben])
    seen = waiting.read(f"matches/{match['id']}/")
    loaded, fetch = [], sql.fetch_matches
    monkeypatch.setattr(sql, "fetch_matches", lambda ids: loaded.extend(ids) or fetch(ids))
    assert table.check()[-1]["data"] == seen | {"you": None}
    assert [message["data"] for message in own.check()] == [seen]
    assert len(loaded) == loads
