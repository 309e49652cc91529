import asyncio

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.db import connections

from api.gateway import threads
from api.gateway.app import Gateway
from games.matches import clocks
from tests.support.clients import sign_up
from tests.support.matches import start, step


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
