"""What happened, as JSON that a client can draw without knowing the rules."""

from collections.abc import Sequence
from typing import Any, Literal

from games.engine.dice import KIND_OF_DIE, Die
from games.engine.position import Hand, Position, TrayDie
from games.engine.scoring import RoundScore

Event = dict[str, Any]
Auto = Literal["timeout", "forfeit"]

MOVE_TYPES = ("pick", "menu", "chopsticks")


def die_json(die: Die) -> dict[str, Any]:
    return {"id": die.id, "kind": KIND_OF_DIE[die.id], "face": die.face}


def tray_json(tray: Sequence[TrayDie]) -> list[dict[str, Any]]:
    return [
        {"id": die_id, "kind": KIND_OF_DIE[die_id], "face": face, "on_wasabi": on_wasabi}
        for die_id, face, on_wasabi in tray
    ]


def tokens_json(hand: Hand) -> dict[str, int]:
    return {"menus": hand.menus, "chopsticks": hand.chopsticks, "puddings": hand.puddings}


def round_json(number: int, scores: Sequence[RoundScore]) -> dict[str, Any]:
    return {
        "round": number,
        "scores": [
            {
                "seat": seat,
                "tray": tray_json(score.tray),
                "nigiri": score.nigiri,
                "maki": score.maki,
                "dumpling": score.dumpling,
                "tempura": score.tempura,
                "sashimi": score.sashimi,
                "total": score.total,
            }
            for seat, score in enumerate(scores)
        ],
    }


def round_started(position: Position) -> Event:
    tokens = [{"seat": seat, **tokens_json(hand)} for seat, hand in enumerate(position.hands)]
    return {"type": "round_started", **_lap_json(position), "tokens": tokens}


def belts_passed(position: Position) -> Event:
    return {"type": "belts_passed", **_lap_json(position)}


def round_scored(number: int, scores: Sequence[RoundScore]) -> Event:
    return {"type": "round_scored", **round_json(number, scores)}


def _lap_json(position: Position) -> dict[str, Any]:
    return {
        "round": position.round,
        "lap": position.lap,
        "to_move": position.to_move,
        "belts": [
            {"seat": seat, "red": seat == position.red, "dice": [die_json(d) for d in hand.belt]}
            for seat, hand in enumerate(position.hands)
        ],
    }
