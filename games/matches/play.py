"""What a seated player can do while a match is being played."""

from games.engine import Move, move_from_json
from games.engine.moves import move_text
from games.errors import MatchNotPlaying, NotYourTurn, StaleMove
from games.matches import flow, selectors
from games.matches.editing import VersionConflict, editing
from games.snapshot import Snapshot, Status


def submit_move(match_id: str, player_id: int, ply: int, move: Move) -> Snapshot:
    """Make a move exactly once: sending it again for the same `ply` changes nothing."""
    try:
        return _submit(match_id, player_id, ply, move, lock=False)
    except VersionConflict:
        return _submit(match_id, player_id, ply, move, lock=True)


def resign(match_id: str, player_id: int, reason: str = "resigned") -> Snapshot:
    with editing(match_id) as draft:
        seat = draft.seat_of(player_id)
        if draft.match.position and seat in draft.position.forfeits:
            return draft.match
        require_playing(draft.match)
        flow.forfeit(draft, seat, reason)
    return draft.match


def require_playing(match: Snapshot) -> None:
    if match.status is not Status.PLAYING:
        raise MatchNotPlaying(f"The match is {match.status}, not playing.")


def require_turn(match: Snapshot, seat: int | None) -> None:
    if seat != match.to_move:
        raise NotYourTurn(f"Seat {match.to_move} is to move. Wait for your turn.")


def _submit(match_id: str, player_id: int, ply: int, move: Move, *, lock: bool) -> Snapshot:
    with editing(match_id, lock=lock) as draft:
        match = draft.match
        seats = [n for n, c in enumerate(match.chairs) if c.player and c.player.id == player_id]
        # A house bot can hold several seats.
        seat = match.to_move if match.to_move in seats else draft.seat_of(player_id)
        if 0 <= ply < match.ply and _was_made(match, seats, ply, move):
            return match
        require_playing(match)
        if ply != match.ply:
            raise StaleMove(f"The match is at ply {match.ply}. Fetch it and choose again.")
        require_turn(match, seat)
        flow.play(draft, move)
    return draft.match


def _was_made(match: Snapshot, seats: list[int], ply: int, move: Move) -> bool:
    event = selectors.move_event(match, ply)
    return (
        event["seat"] in seats
        and event["auto"] is None
        and move_text(move_from_json(event)) == move_text(move)
    )
