from api.matches.examples import EVENTS, MATCH, SEED, numbered
from games import engine
from games.engine.events import Event, finished
from games.records import Record, build_record
from games.snapshot import Snapshot


def _resigned(match: Snapshot, events: list[Event]) -> Record:
    """The record of the match, if the second seat resigns now."""
    assert match.position is not None
    result = engine.standings(engine.forfeit(match.position, 1))
    ending: list[Event] = [
        {"type": "forfeited", "seat": 1, "player_id": "43", "reason": "resigned"},
        finished("forfeit", SEED.hex(), result),
    ]
    return build_record(match, numbered(events + ending))


SHAPES = {"Record": _resigned(MATCH, EVENTS)}
