"""Values for the document's examples. The match is dealt and played by the real engine."""

import hashlib
from datetime import UTC, datetime, timedelta
from typing import Any

from games import engine
from games.engine import SCHEME, Chopsticks, DiceChain, Menu, Move, Pick, Position, legal_moves
from games.public import Json, iso_time, public_match, public_summary
from games.records import build_record
from games.snapshot import Chair, Person, Setup, Snapshot, Status

_MATCH_ID = "xtyq6x2vdrv6aszt"
_SEED = hashlib.sha256(b"An example").digest()
_NOW = datetime(2027, 1, 2, 10, tzinfo=UTC)

TIME = iso_time(_NOW)
NULL_FIELDS = ("next", "auto", "expires_at")
BY_FIELD: dict[str, Any] = {
    "id": "42",
    "username": "ana",
    "opponent": "ben",
    "password": "correct horse battery",
    "token": "shown-only-this-once",
    "name": "Kaiten",
    "new_password": "another good long one",
    "email": "ana@example.com",
    "player": "ben",
    "author": "cleo",
    "reason": "Let the clock run out in three matches in a row.",
    "client_id": "r4Vn8sLq0XcYh2TbKe6WmA1dZp9GuJ3oFi5NyC7S",
    "redirect_uris": "https://frontend.example/",
    "match": _MATCH_ID,
    "expires_in": 30 * 86400,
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
    "round": 1,
    "lap": 1,
    "error": 0.0,
    "stake": 0.08,
    "luck": 0.31,
    "gifts": 0.19,
    "forfeits": 0.0,
    "unexplained": 0.0,
    "outcome": 1.0,
    "decisions": 29,
    "accuracy": 100.0,
}


def by_shape() -> dict[str, Any]:
    """Whole examples, for the shapes whose fields have to agree with each other."""
    match, events = _first_lap()
    assert match.position is not None
    pick, menu, chopsticks = (engine.move_to_json(m, match.ply) for m in _options(match.position))
    return {
        "NewMatch": {"bots": ["easy"]},
        "NewBlock": {"username": "ben"},
        "Block": {"player_id": "43", "username": "ben", "created_at": TIME},
        "Index": {
            "reference": "https://sushi.example/docs/",
            "openapi": "https://sushi.example/api/v1/openapi.json",
            "matches": "https://sushi.example/api/v1/matches/",
            "leaderboard": "https://sushi.example/api/v1/leaderboard/",
        },
        "Match": public_match(match, match.to_move),
        "MatchSummary": public_summary(match),
        "EventPage": {"results": events, "next": None},
        "Record": _resigned(match, events),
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
    """A match after a menu, a swap and a pick by each seat, and its events."""
    setup, chain = Setup(), DiceChain(_SEED)
    people = Person(42, "ana", "human", 1562.4), Person(43, "ben", "human", 1488.0)
    commitment = hashlib.sha256(_SEED).hexdigest()
    position, dealt = engine.start(setup.seat_count, setup.rules, chain.dice())
    settings = {**setup._asdict(), "rules": setup.rules._asdict(), "invite": []}
    events = [
        {"type": "created", **settings, "scheme": SCHEME, "commitment": commitment},
        *({"type": "joined", "seat": n, "player_id": str(p.id)} for n, p in enumerate(people)),
        *dealt,
    ]
    for option in (1, 2, 0, 0):
        move = _options(position)[option]
        chain = chain.after(move)
        position, happened = engine.apply(position, move, chain.dice())
        events += happened
    match = Snapshot(
        _MATCH_ID,
        setup,
        Status.PLAYING,
        tuple(Chair(person) for person in people),
        commitment=commitment,
        created_at=_NOW,
        seq=len(events),
        position=position,
        deadline=_NOW + timedelta(seconds=setup.turn_seconds),
        creator_id=42,
    )
    return match, _numbered(events)


def _resigned(match: Snapshot, events: list[Json]) -> Json:
    """The record of the match, if the second seat resigns now."""
    assert match.position is not None
    result = [
        standing._asdict() for standing in engine.standings(engine.forfeit(match.position, 1))
    ]
    ending: list[Json] = [
        {"type": "forfeited", "seat": 1, "player_id": "43", "reason": "resigned"},
        {"type": "finished", "end_reason": "forfeit", "seed": _SEED.hex(), "result": result},
    ]
    return build_record(match, _numbered(events + ending))


def _numbered(events: list[Json]) -> list[Json]:
    return [{"seq": seq, "at": TIME, **event} for seq, event in enumerate(events, 1)]
