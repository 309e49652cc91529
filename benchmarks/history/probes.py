"""The calls that must not slow down, against one server and its history."""

import re
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import httpx
import psycopg

from benchmarks.history import paths
from benchmarks.load.tables import first_pick

ADMIN, PASSWORD = "benchmark", "a long enough password"
_HAND_OVER_THE_TOKEN = """
UPDATE players_token SET player_id = 1001, scopes = 'read play account'
WHERE id = (SELECT max(id) FROM players_token)"""

Probe = Callable[[], float]
"""Makes one call and returns its seconds."""


class Site:
    def __init__(self, url: str) -> None:
        self._http = httpx.Client(base_url=url, timeout=120)
        self._tokens = [self._post("guests/")["token"] for _ in range(3)]
        self._match: Any = None
        self._reader = ""

    def play_a_match(self) -> str:
        self.move()
        while self._match["status"] == "playing":
            self.move()
        return str(self._match["id"])

    def fill_the_lobby(self) -> None:
        for _ in range(60):
            self._post("matches/", 0, {"seat_count": 5})

    def become_the_regular(self, database_url: str) -> None:
        """Signed in, which is the harder query, and as somebody with a long history."""
        self._reader = self._post("guests/")["token"]
        with psycopg.connect(database_url) as database:
            database.execute(_HAND_OVER_THE_TOKEN)
        self._sign_in()

    def probes(self, matches: int) -> dict[str, Probe]:
        every = {name: f"/api/v1/{path}" for name, path in paths.reads(matches).items()}
        every |= {name: f"/admin/{path}" for name, path in paths.admin_pages(matches).items()}
        gets = {name: partial(self.get, path) for name, path in every.items()}
        return {"a move": self.move, "the queue": self.seek, **gets}

    def lists(self, matches: int) -> dict[str, list[Probe]]:
        return {
            name: [partial(self.get, f"/api/v1/{path}") for path in listed]
            for name, listed in paths.combinations(matches).items()
        }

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

    def get(self, path: str) -> float:
        """To the end of the answer, or to the first part of one that is streamed."""
        headers = {"Authorization": f"Bearer {self._reader}"}
        started = time.perf_counter()
        with self._http.stream("GET", path, headers=headers) as response:
            response.raise_for_status()
            if "Content-Length" in response.headers:
                response.read()
            else:
                next(response.iter_raw(), None)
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
