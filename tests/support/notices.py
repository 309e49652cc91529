"""What players have been told."""

from contextlib import contextmanager

from tests.support.jobs import drain_outbox
from tests.support.streams import parse


@contextmanager
def following(client, path, headers=None):
    """The messages of a live server's stream."""
    headers = client.headers | (headers or {})
    with client.http.stream("GET", f"/api/v1/{path}", headers=headers) as response:
        assert response.status_code == 200, response.read()
        yield _until_idle(parse(response.iter_lines()))


def told(player, *types):
    """The player's notices of these types, or all, once the outbox has been worked off."""
    drain_outbox()
    return [n for n in player.read_all("me/notices/") if not types or n["type"] in types]


def types_told(player):
    return [notice["type"] for notice in told(player)]


def texts_told(player, *types):
    return [notice["text"] for notice in told(player, *types)]


def _until_idle(messages):
    heartbeats = 0
    for message in messages:
        heartbeats = 0 if "data" in message else heartbeats + 1
        assert heartbeats < 6, "Nothing has come for a minute."
        if "data" in message:
            yield message
