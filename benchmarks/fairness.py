"""How one player fares beside a caller who takes all that the limits allow."""

import argparse
import asyncio
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, closing, contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

import uvloop

from benchmarks.load import greedy, tables
from benchmarks.load.greedy import Caller
from benchmarks.load.http import Connection
from devstack import service

MOVE_TARGET_SECONDS = 0.25
EXPERT_TARGET_SECONDS = 2
_BUILD_UP_SECONDS = 3
_PAUSE_SECONDS = 0.2
_BUSY_BOT_SECONDS = 900

Load = Callable[[Sequence[int]], AbstractAsyncContextManager[Caller]]
LOADS: dict[str, Load] = {
    f"hints on {greedy.CONNECTIONS} connections": greedy.hints,
    f"{greedy.MATCHES} matches against four experts": greedy.experts,
}


class Experience(NamedTuple):
    moves: list[float]
    expert_answers: list[float]
    """From the answer to a move until it is the player's turn again."""
    answers: Counter[str]

    def __str__(self) -> str:
        return (
            f"move p50 {1000 * median(self.moves):.0f} ms;"
            f" expert p50 {median(self.expert_answers):.2f} s,"
            f" slowest {max(self.expert_answers):.2f} s;"
            f" {self.answers['503']} of 503, {self.answers['429']} of 429; {len(self.moves)} moves"
        )

    def misses(self) -> Iterator[str]:
        if median(self.moves) >= MOVE_TARGET_SECONDS:
            yield f"the median move took over {MOVE_TARGET_SECONDS} s"
        if max(self.expert_answers) >= EXPERT_TARGET_SECONDS:
            yield f"the expert took over {EXPERT_TARGET_SECONDS} s"
        if self.answers["503"] or self.answers["429"]:
            yield "the player was refused"


async def play_the_expert(port: int, seconds: float) -> Experience:
    player = await Caller.sign_up(port)
    seen = Experience([], [], player.answers)
    until = time.monotonic() + seconds
    match = {"status": "none yet"}
    with closing(await Connection.open(port)) as api:
        while time.monotonic() < until or not seen.expert_answers:
            if match["status"] != "playing":
                match = await player.call(api, "POST", "matches/", {"bots": ["expert"]})
            path = f"matches/{match['id']}"
            if match["to_move"] == match["you"]:
                await asyncio.sleep(_PAUSE_SECONDS)
                sent = time.perf_counter()
                match = await player.call(api, "POST", f"{path}/moves/", tables.first_pick(match))
                seen.moves.append(time.perf_counter() - sent)
            else:
                asked = time.perf_counter()
                match = await player.call(api, "GET", f"{path}/turn/")
                if seen.moves:
                    seen.expert_answers.append(time.perf_counter() - asked)
    return seen


async def beside(load: Load, port: int, seconds: float) -> tuple[Experience, Counter[str]]:
    async with load([port]) as caller:
        await asyncio.sleep(_BUILD_UP_SECONDS)
        return await play_the_expert(port, seconds), caller.answers


async def busy_bot(port: int) -> tuple[int, Counter[str]]:
    """How many of its matches a bot completes when it plays all that it may at once."""
    bot = await Caller.sign_up(port)
    matches = await bot.open_matches(port, greedy.MATCHES, bots=["easy"])
    async with asyncio.timeout(_BUSY_BOT_SECONDS):
        ended = await asyncio.gather(*(bot.play_out(port, match) for match in matches))
    return sum(match["end_reason"] == "completed" for match in ended), bot.answers


def measure(port: int, seconds: float) -> Iterator[str]:
    """Prints the figures, and gives the targets that were missed."""
    uvloop.run(play_the_expert(port, 0))  # The expert's first move in a process is a slow one.
    quiet = uvloop.run(play_the_expert(port, seconds))
    print(f"  quiet: {quiet}", flush=True)

    began = time.monotonic()
    completed, answers = uvloop.run(busy_bot(port))
    print(
        f"  a bot with {greedy.MATCHES} matches at once completed {completed}"
        f" in {time.monotonic() - began:.0f} s: {dict(answers)}",
        flush=True,
    )
    if completed < greedy.MATCHES:
        yield "the busy bot did not complete its matches"

    # The experts come last, as their matches go on thinking when their player has gone.
    for name, load in LOADS.items():
        seen, answers = uvloop.run(beside(load, port, seconds))
        ratio = median(seen.moves) / median(quiet.moves)
        print(f"  beside {name}: {seen}, at {ratio:.1f} times the quiet median")
        print(f"    the greedy caller: {dict(answers)}", flush=True)
        yield from (f"beside {name}, {miss}" for miss in seen.misses())


@contextmanager
def embedded(folder: Path) -> Iterator[int]:
    with service.embedded(folder) as web:
        yield web.port


@contextmanager
def clustered(folder: Path) -> Iterator[int]:
    with service.Cluster(folder, processes_per_web=None) as cluster:
        yield cluster.webs[0].port


FORMS = {"embedded": embedded, "clustered": clustered}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fairness", description=__doc__)
    parser.add_argument("--only", choices=FORMS, help="run one form")
    parser.add_argument("--seconds", type=float, default=30, help="of play beside each load")
    options = parser.parse_args()
    misses: list[str] = []
    for name in [options.only] if options.only else FORMS:
        print(name, flush=True)
        with tempfile.TemporaryDirectory() as folder, FORMS[name](Path(folder)) as port:
            misses += (f"MISSED: {name}: {miss}" for miss in measure(port, options.seconds))
    if misses:
        sys.exit("\n".join(misses))
    print("Every target was met.")


if __name__ == "__main__":
    main()
