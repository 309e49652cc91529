"""The calls that must not slow down, against one server and its history."""

import base64
import re
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import httpx

from benchmarks.history.generate import OCCASIONAL, REGULAR
from benchmarks.load.tables import first_pick

ADMIN, PASSWORD = "benchmark", "a long enough password"

Probe = Callable[[], float]
"""Makes one call and returns its seconds."""


class Site:
    def __init__(self, url: str) -> None:
        self._http = httpx.Client(base_url=url, timeout=120)
        self._tokens = [self._post("guests/")["token"] for _ in range(3)]
        self._match: Any = None

    def play_a_match(self) -> str:
        self.move()
        while self._match["status"] == "playing":
            self.move()
        return str(self._match["id"])

    def fill_the_lobby(self) -> None:
        for _ in range(60):
            self._post("matches/", 0, {"seat_count": 5})

    def probes(self, matches: int) -> dict[str, Probe]:
        self._sign_in()
        halfway = 1000 + matches // 2
        deep = _cursor(halfway)
        oldest = self._http.get(f"/api/v1/matches/?limit=1&cursor={_cursor(1101)}").json()
        match_id = oldest["results"][0]["id"]
        old = oldest["results"][0]["created_at"][:10]
        reads = {
            "the lobby": "matches/?status=waiting",
            "all matches, deep": f"matches/?cursor={deep}",
            "a regular's history": f"matches/?player={REGULAR}",
            "a regular's history, deep": f"matches/?player={REGULAR}&cursor={deep}",
            "a house bot's history": "matches/?player=easy",
            "a house bot's history, deep": f"matches/?player=easy&cursor={deep}",
            "a filter that nothing fits": "matches/?rated=true&seat_count=5",
            "matches of one old day": f"matches/?since={old}T00:00:00Z&until={old}T23:59:59Z",
            "a house bot's, up to that day": f"matches/?player=easy&until={old}",
            "a house bot's statistics": "players/easy/statistics/",
            "statistics, head to head": f"players/{REGULAR}/statistics/?versus={OCCASIONAL}",
            "statistics, a regular against a bot": f"players/{REGULAR}/statistics/?versus=easy",
            "rating history": f"players/{REGULAR}/ratings/",
            "leaderboard": "leaderboard/",
            "leaderboard, deep": f"leaderboard/?cursor={_cursor('1490.0 0')}",
            "profile with rank": f"players/{REGULAR}/",
        }
        pages = {
            "admin: matches": "games/match/",
            "admin: matches by id": f"games/match/?q={match_id}",
            "admin: matches by player": f"games/match/?q={REGULAR}",
            "admin: players": "players/player/",
            "admin: players by name": "players/player/?q=player12",
            "admin: a regular's page": "players/player/1001/change/",
            "admin: a house bot's matches": "games/match/?q=easy",
            "admin: a house bot's matches, deep": f"games/match/?q=easy&after={halfway}",
            "admin: suspects": "suspects/",
        }
        paths = {name: f"/api/v1/{path}" for name, path in reads.items()}
        paths |= {name: f"/admin/{path}" for name, path in pages.items()}
        gets = {name: partial(self._timed, path) for name, path in paths.items()}
        return {"a move": self.move, "the queue": self.seek, **gets}

    def move(self) -> float:
        if self._match is None or self._match["status"] != "playing":
            self._match = self._post("matches/", 0, {"seat_count": 3})
            for seat in (1, 2):
                self._match = self._post(f"matches/{self._match['id']}/join/", seat)
        match, started = self._match, time.perf_counter()
        self._match = self._post(
            f"matches/{match['id']}/moves/", match["to_move"], first_pick(match)
        )
        return time.perf_counter() - started

    def seek(self) -> float:
        """Two seekers: one opens a table and the other joins it."""
        started = time.perf_counter()
        for seat in (1, 2):
            self._post("queue/", seat, {"turn_seconds": 3000})
        return (time.perf_counter() - started) / 2

    def _timed(self, path: str) -> float:
        # Signed in, which is the harder query: a player also sees their own unlisted matches.
        headers = {"Authorization": f"Bearer {self._tokens[0]}"}
        started = time.perf_counter()
        self._http.get(path, headers=headers).raise_for_status()
        return time.perf_counter() - started

    def _post(self, path: str, seat: int | None = None, body: object = None) -> Any:
        headers = {} if seat is None else {"Authorization": f"Bearer {self._tokens[seat]}"}
        return (
            self._http.post(f"/api/v1/{path}", json=body, headers=headers).raise_for_status().json()
        )

    def _sign_in(self) -> None:
        form = self._http.get("/admin/login/").text
        csrf = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[0]
        fields = {"username": ADMIN, "password": PASSWORD, "csrfmiddlewaretoken": csrf}
        self._http.post("/admin/login/", data=fields)


def _cursor(sort_key: object) -> str:
    return base64.urlsafe_b64encode(str(sort_key).encode()).decode().rstrip("=")
