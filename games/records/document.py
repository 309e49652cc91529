"""The record: a match's events, under a heading that sums them up.

All of the heading but the labels follows from the events, so a change to either one shows.
"""

from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

from games.engine import DiceChain, move_from_json
from games.engine.events import MOVE_TYPES, Event
from games.snapshot import Snapshot

FORMAT = 1

Record = dict[str, Any]


class Label(NamedTuple):
    """What a seat's player is called when the record is made. Both parts can change later."""

    player: str
    kind: str


def build_record(match: Snapshot, events: Sequence[Event]) -> Record:
    """The record of a finished match, given all of its events."""
    labels = [Label(player.username, player.kind) for player in match.players]
    return {**heading(match.id, labels, events), "events": list(events)}


def heading(match_id: str, labels: Sequence[Label], events: Sequence[Event]) -> Record:
    created, finished = events[0], events[-1]
    moves = (move_from_json(event) for event in events if event["type"] in MOVE_TYPES)
    return {
        "format": FORMAT,
        "id": match_id,
        **{name: created[name] for name in ("seat_count", "rated", "turn_seconds", "unlisted")},
        "rules": created["rules"],
        "invited_ids": created["invite"],
        "seats": [_seat(seat, label, events) for seat, label in enumerate(labels)],
        # The dice do not depend on who came and went, or when.
        "seating": [
            {name: event[name] for name in ("seq", "type", "seat", "player_id")}
            for event in events
            if event["type"] in ("joined", "left", "declined", "forfeited")
        ],
        "fairness": {
            "scheme": created["scheme"],
            "commitment": created["commitment"],
            "seed": finished["seed"],
        },
        # No roll follows the last moves, so nothing else would notice a change to them.
        "move_digest": reduce(DiceChain.after, moves, DiceChain(b"")).digest.hex(),
        "ended_at": finished["at"],
        "end_reason": finished["end_reason"],
        "result": finished["result"],
    }


def _seat(seat: int, label: Label, events: Sequence[Event]) -> dict[str, Any]:
    own = [event for event in events if event.get("seat") == seat]
    latest = {event["type"]: event for event in own}
    return {
        "seat": seat,
        "player": label.player,
        "player_id": latest["joined"]["player_id"],
        "kind": label.kind,
        "timeouts": sum(event.get("auto") == "timeout" for event in own),
        "forfeited": "forfeited" in latest,
        "forfeit_reason": latest["forfeited"]["reason"] if "forfeited" in latest else None,
    }
