"""Values for the document's examples. The match is dealt and played by the real engine."""

import hashlib
from datetime import UTC, datetime, timedelta
from typing import Any

from games import engine
from games.engine import Chopsticks, DiceChain, Menu, Move, Pick, Position, legal_moves
from games.public import Json, iso_time, public_match, public_summary
from games.snapshot import Chair, Person, Setup, Snapshot, Status

_MATCH_ID = "x7Kq2mVd9RbT"
_SEED = hashlib.sha256(b"An example").digest()
_NOW = datetime(2027, 1, 2, 10, tzinfo=UTC)

BY_FORMAT = {"date-time": iso_time(_NOW), "uri": "https://sushi.example/"}
BY_FIELD: dict[str, Any] = {
    "id": "42",
    "username": "ana",
    "opponent": "ben",
    "password": "correct horse battery",
    "token": "shown-only-this-once",
    "name": "My laptop",
    "match": _MATCH_ID,
    "next": None,
    "rating": 1562.4,
    "rated_matches": 31,
    "rank": 7,
    "finished_share": 0.97,
    "seat_count": 2,
    "before": 1552.1,
    "after": 1562.4,
    "change": 10.3,
    "matches": 10,
    "completed": 10,
    "wins": 6,
    "draws": 1,
    "losses": 3,
    "mean_score": 70.0,
    "best_score": 88,
    **dict.fromkeys(("nigiri", "maki", "dumpling", "tempura", "sashimi", "puddings"), 11.5),
    "tokens": 1.0,
}


def by_shape() -> dict[str, Any]:
    """Whole examples, for the shapes whose fields have to agree with each other."""
    match, events = _first_lap()
    assert match.position is not None
    pick, menu, chopsticks = (engine.move_to_json(m, match.ply) for m in _options(match.position))
    return {
        "NewMatch": {"bots": ["easy"]},
        "Match": public_match(match, match.to_move),
        "MatchSummary": public_summary(match),
        "EventPage": {"results": events, "next": None},
        "PickMove": pick,
        "MenuMove": menu,
        "ChopsticksMove": chopsticks,
        "Hints": {
            "moves": [{"move": menu, "win_chance": 0.61}, {"move": pick, "win_chance": 0.58}]
        },
        "HouseBot": {
            "name": "random",
            "description": "Plays any legal move.",
            "ratings": [{"seat_count": 2, "rating": 500.0}],
        },
    }


def _options(position: Position) -> tuple[Move, Move, Move]:
    legal = legal_moves(position)
    return Pick(legal.pick[0]), Menu(legal.menu[:2]), Chopsticks(legal.give[0], legal.take[0])


def _first_lap() -> tuple[Snapshot, list[Json]]:
    """A match after a menu, a swap and a pick by each seat, and its events from the deal on."""
    setup, chain = Setup(), DiceChain(_SEED)
    position, dealt = engine.start(setup.seat_count, setup.rules, chain.dice())
    events = list(dealt)
    for option in (1, 2, 0, 0):
        move = _options(position)[option]
        chain = chain.after(move)
        position, happened = engine.apply(position, move, chain.dice())
        events += happened
    # `created` and two `joined` come first.
    numbered = [{"seq": n, "at": iso_time(_NOW), **event} for n, event in enumerate(events, 4)]
    people = Person(42, "ana", "human", 1562.4), Person(43, "ben", "human", 1488.0)
    match = Snapshot(
        _MATCH_ID,
        setup,
        Status.PLAYING,
        tuple(Chair(person) for person in people),
        commitment=hashlib.sha256(_SEED).hexdigest(),
        created_at=_NOW,
        seq=3 + len(events),
        position=position,
        deadline=_NOW + timedelta(seconds=setup.turn_seconds),
        creator_id=42,
    )
    return match, numbered
