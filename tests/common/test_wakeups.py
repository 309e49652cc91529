"""Wake-ups through a real Redis."""

import asyncio

import pytest

from common import redis_link, wakeups
from devstack.servers import Redis


@pytest.fixture
def redis(tmp_path, settings, monkeypatch):
    monkeypatch.setattr(redis_link, "_resting_until", 0)
    monkeypatch.setattr(redis_link, "_TIMEOUT_SECONDS", 30)  # A slow answer drops a wake-up.
    with Redis(tmp_path) as server:
        settings.REDIS_URL = server.url
        redis_link.client.cache_clear()
        yield server
    redis_link.client.cache_clear()


def test_a_payload_is_made_only_for_a_watched_key_and_stays_in_its_database(redis):
    async def listen():
        heard, subscribed = asyncio.Queue(), asyncio.Queue()
        listener = wakeups.Listener(lambda *wakeup: heard.put_nowait(wakeup), subscribed.put_nowait)
        listener.follow("match:watched")
        running = asyncio.create_task(listener.run())
        while await subscribed.get() != "match:watched":
            pass
        with redis.client() as client:
            copy = wakeups.channel_prefix(redis.url.removesuffix("0") + "1")
            client.publish(copy + "match:watched", "another deployment's")
        wakeups.publish("match", "unwatched", lambda: made.append("unwatched") or b"")
        wakeups.publish("match", "watched", lambda: b"ours")
        try:
            return await heard.get()
        finally:
            running.cancel()

    made = []
    assert asyncio.run(asyncio.wait_for(listen(), 30)) == ("match:watched", b"ours")
    assert made == []
