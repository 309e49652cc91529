"""One server away at a time: how moves fare meanwhile, and how soon all is well again."""

import shutil
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.faults.client import Account, Answer, Broken, Client, Json
from benchmarks.faults.faults import Fault, down, redis_faults
from devstack.process import wait_for
from devstack.service import Cluster

CATCH_UP_SECONDS = 10
PROMPT_SECONDS = 1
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
        mover = (self.one, self.other)[self._match["to_move"]]
        began = time.perf_counter()
        answer = _pick(self.client, mover, self._match)
        took = time.perf_counter() - began
        if answer.status == 200:
            # The next match opens now, as the database may be away by the next move.
            self._match = answer.body if answer.body["status"] == "playing" else self.start()
        return answer, took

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


def measure(folder: Path, long_outage: int) -> Iterator[str]:
    """Prints the figures, and gives the targets that were missed."""
    with Cluster(folder, webs=2, SUSHI_RATE_LIMITS="off") as cluster:
        pair = Pair(Client([web.port for web in cluster.webs]))
        print(f"all well: moves {_spread(pair.move_for(5)[1])}")
        for name, fault in redis_faults(cluster.redis).items():
            for seconds in (3, long_outage) if name != "empty Redis" else (0.1,):
                moves, catch_up = without_redis(pair, fault, seconds)
                print(f"{name}, {seconds} s: moves {_spread(moves)}; caught up in {catch_up:.1f} s")
                if catch_up > CATCH_UP_SECONDS or max(moves) > PROMPT_SECONDS:
                    yield f"{name}, {seconds} s: too slow"
        crash = partial(down, cluster.postgres, cluster.postgres.crash)
        for seconds in (3, long_outage):
            answers, times, recovery = without_database(pair, crash, seconds)
            print(
                f"crash PostgreSQL, {seconds} s: {len(answers)} refusals {_spread(times)};"
                f" recovered in {recovery:.1f} s"
            )
            if any(answer.status != 503 or not answer.retry_after for answer in answers):
                yield "with PostgreSQL away, an answer was not 503 with Retry-After"


def _spread(seconds: list[float]) -> str:
    return f"p50 {median(seconds) * 1000:.0f} ms, slowest {max(seconds) * 1000:.0f} ms"


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.faults.outages", description=__doc__)
    parser.add_argument("--long-outage", type=int, default=45, metavar="SECONDS")
    options = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="sushi-roll-outages-"))
    if missed := list(measure(folder, options.long_outage)):
        sys.exit("\n".join([*missed, f"The logs are in {folder}."]))
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
