"""Who may have a hint, and about what."""

from common.errors import Forbidden
from games.engine import Position
from games.errors import NotSeated
from games.matches import play, selectors


def position_to_hint(match_id: str, player_id: int) -> Position:
    match = selectors.get_match(match_id)
    seat = match.seat_of(player_id)
    if seat is None:
        raise NotSeated
    if match.setup.rated:
        raise Forbidden("There are no hints in a rated match.")
    play.require_playing(match)
    play.require_turn(match, seat)
    assert match.position is not None
    return match.position
