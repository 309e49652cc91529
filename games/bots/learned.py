"""The bots that trust the network's first impression: `hard` fully, `medium` through a haze."""

from math import log
from random import Random

from games.bots import planner
from games.bots.judge import Judge, Plan
from games.engine import Move, Pick, Position

# The spread of medium's misjudgement of each move, in log-odds of winning, by seat count.
HAZE = {2: 0.43, 3: 0.265, 4: 0.24, 5: 0.215}


def hard_move(position: Position, plan: Plan = planner.plan) -> Move:
    return Judge(position, plan).options()[0].move


def medium_move(position: Position, random: Random, plan: Plan = planner.plan) -> Move:
    """Mixes up moves that are close in value, but never spends a token on nonsense."""
    impressions: dict[Move, float] = {}
    for move, chances in Judge(position, plan).options():
        # Of all the menus, and of all the swaps, only the best is a temptation.
        if isinstance(move, Pick) or not any(type(seen) is type(move) for seen in impressions):
            mine = chances[position.mover]
            others = chances[: position.mover].sum() + chances[position.mover + 1 :].sum()
            impressions[move] = log(mine / others) + random.gauss(0, HAZE[len(chances)])
    return max(impressions, key=impressions.__getitem__)
