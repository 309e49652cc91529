"""Tournaments that must go on through every fault, with each round held once."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from threading import Event

from benchmarks.faults import table
from benchmarks.faults.client import PATIENCE_SECONDS, PAUSE_SECONDS, Account, Broken, Client, Json
from benchmarks.faults.table import Played

ENTRANTS, ROUNDS = 5, 3
_MOVES = 4
_THINKING_SECONDS = 0.3


class Club:
    """An odd number of people at twos. Matches are resigned early, as rounds are the point."""

    def __init__(self, client: Client, random: Random) -> None:
        self.people = [client.sign_up() for _ in range(ENTRANTS)]
        self.finished = 0
        self._client, self._random = client, random

    def hold_tournament(self, calm: Event) -> list[Played]:
        """Once the faults are over, every match is resigned at once."""
        client, organiser = self._client, self._random.choice(self.people)
        settings = {
            "name": "Storm",
            "format": ("swiss", "league")[self.finished % 2],
            "seat_count": 2,
            "rounds": ROUNDS,
            "break_seconds": self._random.choice((0, 1)),
            "turn_seconds": 600,
        }
        key = f"{self._random.getrandbits(64)}"
        tournament_id = client.expect("tournaments/", organiser, settings, key)["id"]
        path, its_matches = f"tournaments/{tournament_id}/", f"matches/?tournament={tournament_id}"
        for person in self.people:
            client.expect(f"{path}join/", person, {})
        client.expect(f"{path}start/", organiser, {})
        played = []
        while tables := self._open_tables(path, its_matches):
            played += [self._play(match["id"], calm) for match in tables]
        standings = client.every(f"{path}standings/")
        if problems := list(violations(client.every(its_matches), standings)):
            raise Broken(f"tournament {tournament_id}: {'; '.join(problems)}")
        self.finished += 1
        return played

    def _open_tables(self, path: str, its_matches: str) -> list[Json]:
        """Waits for some, or for the end."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (tournament := self._client.expect(path))["status"] == "playing":
            if tables := self._client.every(f"{its_matches}&status=playing"):
                return tables
            if time.monotonic() > deadline:
                raise Broken(f"{path} is stuck after round {tournament['round']}")
            time.sleep(PAUSE_SECONDS)
        return []

    def _play(self, match_id: str, calm: Event) -> Played:
        played, match = Played(match_id), self._client.expect(f"matches/{match_id}/")
        with self._client.watching(match_id, played.heard):
            while match["ply"] < _MOVES and not calm.wait(_THINKING_SECONDS):
                mover = self._mover(match)
                match = table.make_move(self._client, mover, match, played, self._random)
            self._client.expect(f"matches/{match_id}/resign/", self._mover(match), {})
        return played

    def _mover(self, match: Json) -> Account:
        mover_id = match["seats"][match["to_move"]]["player_id"]
        return next(person for person in self.people if person.id == mover_id)


def violations(matches: Sequence[Json], standings: Sequence[Json]) -> Iterator[str]:
    """Of a finished tournament at twos."""
    tables = Counter(match["tournament_round"] for match in matches)
    if tables != dict.fromkeys(range(1, ROUNDS + 1), ENTRANTS // 2):
        yield f"the tables of its rounds were {dict(tables)}"
    for line in standings:
        if (rounds := [each["round"] for each in line["rounds"]]) != [*range(1, ROUNDS + 1)]:
            yield f"{line['player']} was scored in rounds {rounds}"
    # Each table gives one point, and so does each bye.
    if (points := sum(line["points"] for line in standings)) != ROUNDS * (ENTRANTS + 1) // 2:
        yield f"it gave {points} points"
