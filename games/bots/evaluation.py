"""The moves of a position, best first: at a glance, or after some seconds of search."""

from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import monotonic
from typing import Any, NamedTuple

from games.bots.hints import ranked_moves
from games.bots.judge import Judge
from games.bots.learned import hard_move
from games.engine import Move, Position, RandomDice, apply, standings

Progress = dict[str, Any]

CANDIDATES, ROLLOUTS, MOVES_AHEAD = 3, 24, 8


class RankedMove(NamedTuple):
    move: Move
    win_chance: float
    exact: bool
    """Whether the rest of the match was solved."""
    interval: tuple[float, float] | None
    """The 95% range of a sampled chance."""


def quick(position: Position) -> list[RankedMove]:
    """The network's ranking. It takes milliseconds, and no compiled code."""
    return [RankedMove(move, chance, False, None) for move, chance in ranked_moves(position)]


def deep(position: Position, seconds: float = 4.0, seed: int = 0) -> list[RankedMove]:
    return deep_result(position, deep_slice(position, None, seconds, seed))


def deep_slice(
    position: Position, progress: Progress | None, seconds: float, seed: int = 0
) -> Progress:
    """Work for about `seconds`. Pass None, then what was returned, until its "done" is true."""
    deadline = monotonic() + seconds
    moves = [ranked.move for ranked in quick(position)[:CANDIDATES]]
    samples = list(progress["samples"]) if progress else []
    while len(samples) < ROLLOUTS:
        dice = f"{seed} {len(samples)}"
        samples.append([_roll_out(position, move, Random(dice)) for move in moves])
        if len(samples) > 1 and monotonic() >= deadline:
            break
    return {"done": len(samples) == ROLLOUTS, "samples": samples}


def deep_result(position: Position, progress: Progress) -> list[RankedMove]:
    ranking = quick(position)
    for index, values in enumerate(zip(*progress["samples"], strict=True)):
        mean, margin = fmean(values), 2.07 * stdev(values) / sqrt(len(values))
        interval = (max(mean - margin, 0.0), min(mean + margin, 1.0))
        ranking[index] = RankedMove(ranking[index].move, mean, False, interval)
    return sorted(ranking, key=lambda ranked: -ranked.win_chance)


def _roll_out(position: Position, move: Move, random: Random) -> float:
    seat = position.mover
    for _ in range(MOVES_AHEAD):
        position = apply(position, move, RandomDice(random)).position
        if position.over:
            winners = [each.seat for each in standings(position) if each.place == 1]
            return (seat in winners) / len(winners)
        move = hard_move(position)
    return float(Judge(position).chances()[seat])
