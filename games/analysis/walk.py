"""Going through a match's events a slice at a time, judging each move and each roll."""

from collections.abc import Sequence
from functools import reduce
from itertools import takewhile
from time import monotonic
from typing import Any

import numpy as np

from games.analysis.luck import mean_chances
from games.analysis.shapes import Grade, PlyAnalysis
from games.bots import planner
from games.bots.judge import Judge, Plan
from games.bots.network import Floats
from games.engine import Menu, Position, Rules, move_from_json, move_to_json
from games.engine.event_types import Event, FinishedEvent, MoveEvent
from games.engine.events import is_move
from games.engine.replay import advance, replay

Progress = dict[str, Any]

# The least chance given away that earns each grade.
GRADES: dict[Grade, float] = {"blunder": 0.10, "mistake": 0.05, "inaccuracy": 0.02, "fine": 0}
AFTERMATH = ("belts_passed", "round_scored", "round_started")
DIGITS = 5


def analyse_slice(
    rules: Rules,
    events: Sequence[Event],
    progress: Progress | None,
    seconds: float,
    plan: Plan = planner.plan,
) -> Progress:
    """Work for about `seconds`, and on one event at least. Pass None, then what was returned.

    The progress is plain JSON, and its "done" says when `report` can take it. However the work
    is sliced, the result is the same. Raises ValueError unless the match has finished.
    """
    deadline = monotonic() + seconds
    walk = _Walk(rules, events, progress, plan)
    while not walk.progress["done"]:
        walk.step()
        if monotonic() >= deadline:
            break
    return walk.progress


class _Walk:
    def __init__(
        self, rules: Rules, events: Sequence[Event], progress: Progress | None, plan: Plan
    ) -> None:
        types = [event["type"] for event in events]
        if "round_started" not in types or "finished" not in types:
            raise ValueError("Only a finished match can be analysed.")
        self._events, self._plan = events, plan
        cursor = progress["cursor"] if progress else types.index("round_started") + 1
        position = replay(rules, events[:cursor]).position
        assert position is not None
        self._set_position(position)
        zeros = [0.0] * len(position.hands)
        progress = progress or {
            "done": False,
            "cursor": cursor,
            "opening": _rounded(self._chances),
            "plies": [],
            "gifts": zeros,
            "forfeits": zeros,
        }
        self.progress: Progress = {**progress, "plies": list(progress["plies"])}

    def step(self) -> None:
        event, before = self._events[self.progress["cursor"]], self._chances
        self.progress["cursor"] += 1
        if is_move(event):
            self.progress["plies"].append(self._judge_move(event))
        elif event["type"] == "forfeited":
            self._set_position(advance(self._position, event))
            self._credit("forfeits", self._chances - before)
        elif event["type"] == "finished":
            # Only a forfeit stops a match short of the outcome that its last position shows.
            outcome = _outcome(event)
            self._credit("forfeits", outcome - before)
            self.progress.update(done=True, outcome=_rounded(outcome))

    def _set_position(self, position: Position) -> None:
        self._position = position
        if position.over:
            self._chances = _outcome(next(e for e in self._events if e["type"] == "finished"))
        else:
            self._judge = Judge(position, self._plan)
            self._chances = self._judge.chances()

    def _judge_move(self, event: MoveEvent) -> PlyAnalysis:
        position, move, seat = self._position, move_from_json(event), event["seat"]
        options, played = self._judge.options(), self._judge.chances_after(move)
        best, ideal = options[0]
        if round(float(ideal[seat] - played[seat]), DIGITS) <= 0:
            best, ideal = move, played
        error = round(float(ideal[seat] - played[seat]), DIGITS)
        stake = options[0].chances[seat] - options[-1].chances[seat]
        self._credit("gifts", np.where(np.arange(len(played)) == seat, 0, played - ideal))

        later = self._events[self.progress["cursor"] :]
        aftermath = list(takewhile(lambda following: following["type"] in AFTERMATH, later))
        self.progress["cursor"] += len(aftermath)
        self._set_position(reduce(advance, [event, *aftermath], position))
        luck = None
        if isinstance(move, Menu) or (aftermath and not self._position.over):
            luck = _rounded(self._chances - mean_chances(position, move, self._plan))
        return {
            "ply": position.ply,
            "round": position.round,
            "lap": position.lap,
            "seat": seat,
            "move": move_to_json(move, position.ply),
            "auto": event.get("auto"),
            "best": move_to_json(best, position.ply),
            "error": error,
            "grade": next(grade for grade, least in GRADES.items() if error >= least),
            "stake": round(float(stake), DIGITS),
            "luck": luck,
            "chances": _rounded(self._chances),
        }

    def _credit(self, account: str, change: Floats) -> None:
        self.progress[account] = _rounded(change + self.progress[account])


def _outcome(finished: FinishedEvent) -> Floats:
    firsts = np.array([standing["place"] == 1 for standing in finished["result"]])
    shares: Floats = firsts / firsts.sum()
    return shares


def _rounded(values: Floats) -> list[float]:
    # Adding zero turns -0.0 into 0.0.
    return [round(float(value), DIGITS) + 0.0 for value in values]
