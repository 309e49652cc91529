"""Hints: a few milliseconds of NumPy, so they can be worked out inside a request."""

from typing import Annotated, TypedDict

from games.bots.judge import Judge
from games.engine import Move, Position, move_to_json
from games.engine.shapes import MoveJson


class Hint(TypedDict):
    """A move that you can send as it is."""

    move: MoveJson
    win_chance: Annotated[float, "Your chance to win after it, from 0 to 1."]


class Hints(TypedDict):
    """Your options, best first."""

    moves: list[Hint]


def hints_json(position: Position) -> Hints:
    return {
        "moves": [
            {"move": move_to_json(move, position.ply), "win_chance": round(chance, 4)}
            for move, chance in ranked_moves(position)
        ]
    }


def ranked_moves(position: Position) -> list[tuple[Move, float]]:
    """The mover's options with the mover's chance to win after each, best first."""
    options = Judge(position).options()
    return [(move, float(chances[position.mover])) for move, chances in options]
