"""A Sushi Roll bot. Make it yours by changing `decide`.

On a server:   [SUSHI_TOKEN=...] python examples/bot.py http://127.0.0.1:8000 [HOUSE_BOT]
In the arena:  sushi-roll arena --games 100 random "exec:python examples/bot.py"
"""

import json
import os
import sys
import time
import uuid
from collections.abc import Callable
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]
Decide = Callable[[Json], Json]

WORTH = {"squid": 5, "maki_3": 4, "pudding_3": 4, "sashimi": 4, "tempura": 3, "salmon": 3}


def decide(match: Json) -> Json:
    """Re-roll a belt with nothing good on it, else pick the best die."""
    belt = match["seats"][match["you"]]["belt"]["dice"]
    best = max(belt, key=lambda die: WORTH.get(die["face"], 0))
    if best["face"] not in WORTH and match["legal"]["menu"]:
        return {"ply": match["ply"], "type": "menu", "dice": match["legal"]["menu"]}
    return {"ply": match["ply"], "type": "pick", "die": best["id"]}


def call(server: str, token: str, path: str, body: Json | None = None) -> Any:
    """GET, or POST a body, until the server answers. `ply` and the key make repeats harmless."""
    headers = {"Authorization": token and f"Bearer {token}", "Idempotency-Key": str(uuid.uuid4())}
    data = None if body is None else json.dumps(body).encode()
    request = Request(f"{server.rstrip('/')}/api/v1/{path}", data, headers)
    while True:
        try:
            with urlopen(request, timeout=70) as response:
                return json.load(response)
        except HTTPError as error:
            if error.code == 409:  # The match has moved on without us: look at it again.
                return None
            if error.code not in (429, 502, 503, 504):
                sys.exit(error.read().decode())
            time.sleep(int(error.headers.get("Retry-After", 1)))
        except (OSError, HTTPException) as error:
            print(f"Trying again: {error}", file=sys.stderr)
            time.sleep(1)


def play(decide: Decide, server: str, opponent: str = "easy") -> None:
    token = os.environ.get("SUSHI_TOKEN") or call(server, "", "guests/", {})["token"]
    match = call(server, token, "matches/", {"bots": [opponent]})
    print(f"Playing {match['id']} against {opponent}", flush=True)
    while (match := call(server, token, f"matches/{match['id']}/turn/"))["end_reason"] is None:
        if match["to_move"] == match["you"]:
            call(server, token, f"matches/{match['id']}/moves/", decide(match))
    print(", ".join(f"{seat['player']} {seat['score']}" for seat in match["seats"]))


def main(decide: Decide) -> None:
    if sys.argv[1:]:
        play(decide, *sys.argv[1:])
    else:
        for line in sys.stdin:
            print(json.dumps(decide(json.loads(line))), flush=True)


if __name__ == "__main__":
    main(decide)
