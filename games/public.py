"""The public Match: the one shape that HTTP, streams and the arena all show."""

from datetime import UTC, datetime
from typing import Any

from games.engine import SCHEME, Hand, Position, legal_moves
from games.engine.events import die_json, round_json, tray_json
from games.snapshot import RatingStatus, Snapshot, Status

Json = dict[str, Any]


def public_match(match: Snapshot, you: int | None = None) -> Json:
    """The match as seen from seat `you`, in types that any JSON encoder takes."""
    position = match.position
    return {
        **public_heading(match),
        "seq": match.seq,
        "round": position.round if position else 1,
        "lap": position.lap if position else 1,
        "you": you,
        "seats": [
            public_seat(match, seat) | _hand(match, seat) for seat in range(len(match.chairs))
        ],
        "legal": _legal(position) if position and match.status is Status.PLAYING else None,
        "rounds": [round_json(number, scores) for number, scores in enumerate(match.rounds, 1)],
        "fairness": {"scheme": SCHEME, "commitment": match.commitment, "seed": match.revealed_seed},
    }


def public_summary(match: Snapshot, you: int | None = None) -> Json:
    """The match as lists show it: everything but the table."""
    seats = [public_seat(match, seat) for seat in range(len(match.chairs))]
    return {**public_heading(match), "you": you, "seats": seats}


def public_heading(match: Snapshot) -> Json:
    setup = match.setup
    return {
        "id": match.id,
        "status": match.status,
        "end_reason": match.end_reason,
        "rating_status": match.rating_status,
        "seat_count": setup.seat_count,
        "rated": setup.rated,
        "turn_seconds": setup.turn_seconds,
        "invite": [chair.invited.username for chair in match.chairs if chair.invited],
        "unlisted": setup.unlisted,
        "rules": setup.rules._asdict(),
        "creator_id": None if match.creator_id is None else str(match.creator_id),
        "created_at": iso_time(match.created_at),
        "expires_at": iso_time(match.expires_at),
        "ended_at": iso_time(match.ended_at),
        "rematch": match.rematch,
        "rematch_of": match.rematch_of,
        "ply": match.ply,
        "to_move": match.to_move,
        "deadline": iso_time(match.deadline),
        "result": _result(match),
    }


def public_seat(match: Snapshot, seat: int) -> Json:
    player, invited = match.chairs[seat][:2]
    return {
        "seat": seat,
        "player": player.username if player else None,
        "player_id": str(player.id) if player else None,
        "kind": player.kind if player else None,
        "rating": player.rating if player else None,
        "held_for": invited.username if invited and not player else None,
        "forfeited": match.position is not None and seat in match.position.forfeits,
    }


def iso_time(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z") if moment else None


def _hand(match: Snapshot, seat: int) -> Json:
    position = match.position
    hand = position.hands[seat] if position else Hand()
    return {
        "belt": {
            "red": position is not None and position.red == seat,
            "dice": [die_json(die) for die in hand.belt],
        },
        "tray": tray_json(hand.tray),
        "menus": hand.menus,
        "chopsticks": hand.chopsticks,
        "puddings": hand.puddings,
        "score": match.result[seat].score if match.result else hand.score,
    }


def _legal(position: Position) -> Json:
    legal = legal_moves(position)
    return {
        "pick": list(legal.pick),
        "menu": list(legal.menu),
        "chopsticks": {"give": list(legal.give), "take": list(legal.take)},
    }


def _result(match: Snapshot) -> list[Json] | None:
    if match.result is None:
        return None
    applied = match.rating_status is RatingStatus.APPLIED
    return [
        {**standing._asdict(), "rating_change": chair.rating_change if applied else None}
        for standing, chair in zip(match.result, match.chairs, strict=True)
    ]
