"""One server away at a time: how moves fare meanwhile, and how soon all is well again."""

import time
from collections.abc import Callable
from typing import NamedTuple

from benchmarks.faults.client import Account, Answer, Broken, Client, Json
from benchmarks.faults.faults import Fault
from devstack.process import wait_for

_BETWEEN_MOVES_SECONDS = 0.1


class RedisOutage(NamedTuple):
    move_seconds: list[float]
    catch_up_seconds: float


class DatabaseOutage(NamedTuple):
    answers: list[Answer]
    answer_seconds: list[float]
    recovery_seconds: float


class Pair:
    """Two players who always have a move to make."""

    def __init__(self, client: Client, **settings: object) -> None:
        self.client = client
        self.one, self.other = client.sign_up(), client.sign_up()
        self._match = self.start(**settings)

    def start(self, **settings: object) -> Json:
        match = self.client.expect("matches/", self.one, settings)
        return self.client.expect(f"matches/{match['id']}/join/", self.other, {})

    def move(self) -> tuple[Answer, float]:
        """One attempt, and how long it took."""
        if self._match["status"] != "playing":
            self._match = self.start()
        mover = (self.one, self.other)[self._match["to_move"]]
        began = time.perf_counter()
        answer = _pick(self.client, mover, self._match)
        if answer.status == 200:
            self._match = answer.body
        return answer, time.perf_counter() - began

    def move_for(self, seconds: float) -> tuple[list[Answer], list[float]]:
        until, moves = time.monotonic() + seconds, []
        while time.monotonic() < until:
            moves.append(self.move())
            time.sleep(_BETWEEN_MOVES_SECONDS)
        return [answer for answer, _ in moves], [took for _, took in moves]


def without_redis(pair: Pair, fault: Fault, seconds: float) -> RedisOutage:
    """Leave a bot's turn on each queue, a deadline and a rating due, and time their catching up."""
    with fault():
        due = [_bot_turn(pair, "easy"), _bot_turn(pair, "expert"), _deadline(pair), _rating(pair)]
        answers, move_seconds = pair.move_for(seconds)
    back = time.monotonic()
    if refused := [answer.body for answer in answers if answer.status != 200]:
        raise Broken(f"a move was refused with Redis away: {refused[0]}")
    for done in due:
        wait_for(done, 120, done.__qualname__)
    return RedisOutage(move_seconds, time.monotonic() - back)


def without_database(pair: Pair, fault: Fault, seconds: float) -> DatabaseOutage:
    """Recovery lasts until a person's move, a bot's and a deadline have all gone through."""
    with fault():
        answers, answer_seconds = pair.move_for(seconds)
    back = time.monotonic()
    wait_for(lambda: pair.move()[0].status == 200, 120, "a move")
    for done in (_bot_turn(pair, "easy"), _deadline(pair)):
        wait_for(done, 120, done.__qualname__)
    return DatabaseOutage(answers, answer_seconds, time.monotonic() - back)


def _bot_turn(pair: Pair, bot: str) -> Callable[[], bool]:
    match = pair.client.expect("matches/", pair.one, {"bots": [bot]})
    if match["to_move"] == match["you"]:
        match = _pick(pair.client, pair.one, match).body
    return lambda: bool(_fetch(pair, match)["ply"] > match["ply"])


def _deadline(pair: Pair) -> Callable[[], bool]:
    match = pair.start(turn_seconds=1)
    return lambda: bool(_fetch(pair, match)["ply"])


def _rating(pair: Pair) -> Callable[[], bool]:
    match = pair.start(rated=True)
    pair.client.expect(f"matches/{match['id']}/resign/", pair.other, {})
    return lambda: bool(_fetch(pair, match)["rating_status"] == "applied")


def _pick(client: Client, mover: Account, match: Json) -> Answer:
    move = {"ply": match["ply"], "type": "pick", "die": match["legal"]["pick"][0]}
    return client.once(f"matches/{match['id']}/moves/", mover, move)


def _fetch(pair: Pair, match: Json) -> Json:
    return pair.client.expect(f"matches/{match['id']}/")
