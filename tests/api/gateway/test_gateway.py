"""The gateway in this process, where its insides can be seen and its patience shortened."""

import asyncio
import threading
from types import SimpleNamespace

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from django.http import HttpResponse

from api import traffic
from api.gateway import exchange, heartbeat, threads, waiting
from api.gateway.app import Gateway
from api.gateway.heartbeat import Heartbeat
from api.live import hub, sse
from api.live.holds import Follow, Hold
from api.live.watcher import Watcher
from api.matches import topics
from api.request_context import PLAYER_ID
from common import limits, supervision, wakeups
from common.limits import Rate
from games.matches import clocks, move_payload, selectors
from tests.support.clients import PASSWORD, ok, sign_up
from tests.support.matches import start, step
from tests.support.streams import parse

READ = ["load_snapshots", "public_match"]


class Connection:
    def __init__(self, gateway, path, reads=True, token=None):
        self.sent, self.reads = [], reads
        self._incoming = asyncio.Queue()
        self._incoming.put_nowait({"type": "http.request", "body": b""})
        path, _, query = path.partition("?")
        scope = {
            "type": "http",
            "method": "GET",
            "scheme": "http",
            "path": path if path.startswith("/") else f"/api/v1/{path}",
            "query_string": query.encode(),
            "headers": [(b"host", b"localhost"), (b"origin", b"https://a.example")],
            "client": ("127.0.0.1", 1),
            "server": ("127.0.0.1", 80),
        }
        if token:
            scope["headers"].append((b"authorization", f"Bearer {token}".encode()))
        self.done = asyncio.create_task(gateway(scope, self._incoming.get, self._send))

    async def _send(self, message):
        if not self.reads and self.body:
            await asyncio.Event().wait()
        self.sent.append(message)

    @property
    def body(self):
        return b"".join(message.get("body", b"") for message in self.sent)

    @property
    def status(self):
        return self.sent[0]["status"]

    async def hears(self, text):
        while text not in self.body:
            await asyncio.sleep(0.01)

    async def vanish(self):
        self._incoming.put_nowait({"type": "http.disconnect"})
        await self.done


@pytest.fixture
def run(transactional_db, monkeypatch):
    """Run `scenario(gateway, stream path, move)` against a match, with the hub going."""
    monkeypatch.setattr(threads, "THREADS", 1)
    players = [sign_up(), sign_up()]
    match = start(*players)

    def move():
        try:
            match.update(step(match, players))
        finally:
            connections.close_all()

    async def main(scenario):
        gateway = Gateway(WSGIHandler(), clocks.beat, on_stop=lambda: None)
        running = asyncio.create_task(gateway._hub.run())
        try:
            path = f"matches/{match['id']}/stream/"
            await asyncio.wait_for(scenario(gateway, path, lambda: asyncio.to_thread(move)), 30)
        finally:
            running.cancel()
            await gateway._hub.read(connections.close_all)

    return lambda scenario: asyncio.run(main(scenario))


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


def test_past_its_capacity_it_says_503_without_queueing(run, monkeypatch):
    stuck = threading.Event()
    real = selectors.get_match
    monkeypatch.setattr(selectors, "get_match", lambda match_id: stuck.wait(30) and real(match_id))
    monkeypatch.setattr(threads, "_LONGEST_WAIT_SECONDS", 0.01)

    async def scenario(gateway, path, move):
        path = path.removesuffix("stream/")
        queued = [Connection(gateway, path) for _ in range(2)]
        while not gateway._threads.overloaded:
            await asyncio.sleep(0.01)
        shed = Connection(gateway, path)
        await shed.done
        probe = Connection(gateway, "/healthz")
        await probe.done
        stuck.set()
        assert probe.status == 200
        headers = {name.lower(): value for name, value in shed.sent[0]["headers"]}
        assert shed.sent[0]["status"] == 503
        assert (headers[b"retry-after"], headers[b"access-control-allow-origin"]) == (b"1", b"*")
        await asyncio.gather(*(connection.done for connection in queued))
        assert [connection.sent[0]["status"] for connection in queued] == [200, 200]

    run(scenario)


def test_probes_are_not_counted(run, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(traffic, "ANONYMOUS_READS", traffic.RateLimiter(Rate("reads", 0, 60)))

    async def scenario(gateway, path, move):
        read, probe = Connection(gateway, "bots/"), Connection(gateway, "/healthz")
        await asyncio.gather(read.done, probe.done)
        assert (read.status, probe.status) == (429, 200)

    run(scenario)


def test_a_greedy_player_fills_only_their_share_whatever_their_tokens(run, monkeypatch):
    greedy, other = sign_up(), sign_up()
    body = {"username": greedy.name, "password": PASSWORD}
    tokens = [ok(greedy.post("tokens/", body), 201)["token"] for _ in range(4)]
    stuck, real = threading.Event(), selectors.get_match
    monkeypatch.setattr(selectors, "get_match", lambda match_id: stuck.wait(30) and real(match_id))
    monkeypatch.setattr(threads, "THREADS", 3)
    monkeypatch.setattr(threads, "_LONGEST_OWN_QUEUE", 6)
    monkeypatch.setattr(Heartbeat, "fault", None)

    async def scenario(gateway, path, move):
        path = path.removesuffix("stream/")
        for token in tokens:
            await Connection(gateway, "bots/", token=token).done
        *queued, one_too_many = (Connection(gateway, path, token=tokens[n % 4]) for n in range(9))
        innocent = Connection(gateway, "me/", token=other.token)
        await asyncio.gather(one_too_many.done, innocent.done)
        stuck.set()
        assert (one_too_many.status, innocent.status) == (429, 200)
        await asyncio.gather(*(connection.done for connection in queued))
        assert {connection.status for connection in queued} == {200}

    run(scenario)


@pytest.mark.parametrize(
    ("prefix", "order"),
    [("good", ["new"] * 3 + ["known"] * 3), ("made-up", ["new", "new", "known", "new"])],
)
def test_only_tokens_that_fail_use_up_the_turns_of_their_address(monkeypatch, prefix, order):
    monkeypatch.setattr(threads, "THREADS", 1)
    served = []

    def django(environ, start_response):
        token = environ["HTTP_AUTHORIZATION"].removeprefix("Bearer ")
        if not token.startswith("made-up"):
            environ[PLAYER_ID] = token
        served.append("known" if token == "known" else "new")
        return HttpResponse()

    async def main():
        gateway = Gateway(django, lambda: None, on_stop=lambda: None)
        await Connection(gateway, "time/", token="known").done
        tokens = [f"{prefix}-{n}" for n in range(3)] + ["known"] * 3
        await asyncio.gather(*(Connection(gateway, "time/", token=each).done for each in tokens))

    asyncio.run(main())
    assert served[1:][: len(order)] == order


def test_waiting_through_an_outage_earns_no_429(monkeypatch):
    stuck, clock = threading.Event(), SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(Heartbeat, "_beat", lambda self: None)
    for module in (threads, heartbeat):
        monkeypatch.setattr(module, "time", clock)
    gateway = Gateway(lambda *_: stuck.wait(30) and HttpResponse(), None, on_stop=None)

    async def ask():
        """Returns once the request is answered or has joined the queue."""
        queued, connection = gateway._threads._waiting, Connection(gateway, "bots/")
        while not connection.done.done() and gateway._threads._waiting == queued:
            await asyncio.sleep(0.01)
        return connection

    async def scenario():
        before = [Connection(gateway, "bots/") for _ in range(2)] + [await ask()]
        clock.now += 6
        during = await ask()
        await gateway._heartbeat.beat()
        just_after = await ask()
        for _ in range(6):
            clock.now += 1
            await gateway._heartbeat.beat()
        asked = [*before, during, just_after, await ask()]
        stuck.set()
        await asyncio.gather(*(connection.done for connection in asked))
        return [connection.status for connection in asked]

    assert asyncio.run(scenario()) == [200, 200, 200, 503, 200, 429]


def test_a_background_task_that_fails_is_logged_and_started_again(monkeypatch, caplog):
    monkeypatch.setattr(supervision, "RESTART_SECONDS", 0)
    outcomes = [asyncio.CancelledError, ValueError]

    async def task():
        raise outcomes.pop()

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(supervision.supervise(task))
    assert caplog.text.count("has failed") == 1
