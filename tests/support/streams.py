"""Reading a match's stream from a live server."""

import json
from contextlib import contextmanager
from itertools import takewhile


def parse(lines):
    """Messages as dicts of their fields, with `data` decoded. A comment is under ""."""
    lines = iter(lines)
    while fields := [line.partition(":") for line in takewhile(bool, lines)]:
        message = {name: value.strip() for name, _, value in fields}
        if "retry" not in message:
            yield message | ({"data": json.loads(message["data"])} if "data" in message else {})


@contextmanager
def watch(client, match, query="", headers=None):
    url = f"/api/v1/matches/{match['id']}/stream/{query}"
    with client.http.stream("GET", url, headers=client.headers | (headers or {})) as response:
        assert response.status_code == 200, response.read()
        yield parse(response.iter_lines())


def batch(messages):
    """The next events, and the Match that follows them."""
    events = []
    for message in messages:
        if message.get("event") == "match":
            assert "id" not in message
            return events, message["data"]
        if "data" in message:
            assert int(message["id"]) == message["data"]["seq"]
            events.append(message["data"])
    raise AssertionError("The stream ended with no Match.")
