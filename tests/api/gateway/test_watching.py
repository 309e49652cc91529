"""Streams and long polls, through the gateway and its hub."""

import asyncio

import pytest

from api.gateway import exchange, waiting
from api.live import hub, sse
from api.live.holds import Follow, Hold
from api.live.watcher import Watcher
from api.matches import topics
from common import limits, wakeups
from games.matches import move_payload
from tests.support.gateway import Connection
from tests.support.streams import parse

READ = ["load_snapshots", "public_match"]


async def opened(gateway, path, count):
    streams = [Connection(gateway, path) for _ in range(count)]
    await asyncio.gather(*(stream.hears(b"event: match") for stream in streams))
    return streams


async def settled(gateway, watchers):
    """Until the hub has looked for what each new watcher may have missed."""
    while len(gateway._hub._watchers) < watchers or gateway._hub._maybe_changed:
        await asyncio.sleep(0.01)
    await gateway._hub.read(lambda: None)


@pytest.mark.parametrize(
    ("payload", "work"),
    [(None, []), (bytes, READ), (lambda: b"[", READ)],
    ids=["carried", "bare", "garbled"],
)
def test_a_move_is_read_once_at_most_and_watchers_leave_nothing(run, monkeypatch, payload, work):
    # A check between the commit and its wake-up would find the move too.
    monkeypatch.setattr(hub, "CHECK_SECONDS", 3600)
    if payload:
        monkeypatch.setattr(move_payload, "encoder", lambda *_: payload)

    async def scenario(gateway, path, move):
        streams = await opened(gateway, path, 30)
        await settled(gateway, 30)
        calls = []
        for module, name in ((topics, "load_snapshots"), (topics, "public_match")):
            real = getattr(module, name)
            monkeypatch.setattr(module, name, lambda x, f=real: calls.append(f.__name__) or f(x))
        await move()
        await asyncio.gather(*(stream.hears(b'"type":"pick"') for stream in streams))
        assert calls == work
        await asyncio.gather(*(stream.vanish() for stream in streams))
        assert (gateway._hub._by_key, gateway._holds) == ({}, {})

    run(scenario)


def test_wake_ups_out_of_order_leave_no_gap_and_no_repeat(run, monkeypatch):
    monkeypatch.setattr(hub, "CHECK_SECONDS", 3600)

    async def scenario(gateway, path, move):
        [stream] = await opened(gateway, path, 1)
        await settled(gateway, 1)
        publish, held = wakeups.publish, []
        monkeypatch.setattr(wakeups, "publish", lambda *wakeup: held.append(wakeup))
        await move()
        await move()
        first, second = (wakeup for wakeup in held if wakeup[0] == topics.MATCH_TOPIC)
        publish(*second)
        await stream.hears(b'"ply":2,')
        publish(*first)
        monkeypatch.setattr(wakeups, "publish", publish)
        await move()
        await stream.hears(b'"ply":3,')
        *messages, last = parse(stream.body.decode().splitlines())
        seqs = [int(message["id"]) for message in messages if "id" in message]
        assert seqs == list(range(1, last["data"]["seq"] + 1))

    run(scenario)


def test_a_state_is_delivered_whatever_came_during_its_read():
    async def main():
        watcher = Watcher(Hold(None, [Follow(topics.TURNS, "1", 5, lambda update, _: update)]))
        [subscription], the_hub = watcher.subscriptions, hub.Hub()

        async def read(query, known):
            subscription.seq = 4
            return {"1": state}

        the_hub.read = read
        with the_hub.watching(watcher):
            await the_hub._hand_out(topics.TURNS, {"1": subscription.key})
        return await watcher.wait(0)

    state = topics.TurnsUpdate(9, {"a": 1})
    assert asyncio.run(main()) == [state]


def test_a_long_poll_beside_a_stream_is_woken_by_the_move(run, monkeypatch):
    monkeypatch.setattr(hub, "CHECK_SECONDS", 3600)

    async def scenario(gateway, path, move):
        [stream] = await opened(gateway, path, 1)
        await move()
        await stream.hears(b'"type":"pick"')
        seq = stream.body.count(b"\nid: ")
        poll = Connection(gateway, path.replace("stream/", f"events/?after={seq}&wait=60"))
        while gateway._holds.total() < 2:
            await asyncio.sleep(0.01)
        await move()
        await poll.done
        assert b'"seq":%d' % (seq + 1) in poll.body

    run(scenario)


def test_a_lost_wake_up_loses_nothing(run, monkeypatch):
    monkeypatch.setattr(wakeups, "publish", lambda *key: None)
    monkeypatch.setattr(hub, "CHECK_SECONDS", 0.05)

    async def scenario(gateway, path, move):
        [stream] = await opened(gateway, path, 1)
        await move()
        await stream.hears(b'"type":"pick"')
        assert stream.body.count(b"id: 5\n") == 1

    run(scenario)


def test_an_idle_stream_gets_heartbeats_and_a_slow_reader_is_dropped(run, monkeypatch):
    monkeypatch.setattr(waiting, "HEARTBEAT_SECONDS", 0.05)
    monkeypatch.setattr(exchange, "PATIENCE_SECONDS", 0.1)

    async def scenario(gateway, path, move):
        idle, slow = Connection(gateway, path), Connection(gateway, path, reads=False)
        await asyncio.gather(idle.hears(sse.HEARTBEAT * 2), slow.done)
        assert not idle.done.done()
        assert sum(gateway._holds.values()) == 1

    run(scenario)


def test_streams_are_limited(run, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "HOLDS_PER_ADDRESS", 2)

    async def scenario(gateway, path, move):
        first, _ = await opened(gateway, path, 2)
        third = Connection(gateway, path)
        await third.done
        assert third.sent[0]["status"] == 429
        await first.vanish()
        await opened(gateway, path, 1)

    run(scenario)
