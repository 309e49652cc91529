from api.examples.matches import EVENTS, MATCH, SEED, numbered
from games import engine
from games.public import Json
from games.records import build_record
from games.snapshot import Snapshot


def _resigned(match: Snapshot, events: list[Json]) -> Json:
    """The record of the match, if the second seat resigns now."""
    assert match.position is not None
    result = [
        standing._asdict() for standing in engine.standings(engine.forfeit(match.position, 1))
    ]
    ending: list[Json] = [
        {"type": "forfeited", "seat": 1, "player_id": "43", "reason": "resigned"},
        {"type": "finished", "end_reason": "forfeit", "seed": SEED.hex(), "result": result},
    ]
    return build_record(match, numbered(events + ending))


SHAPES = {"Record": _resigned(MATCH, EVENTS)}
