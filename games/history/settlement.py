"""What a worker does once a match is finished: ratings and statistics."""

from collections.abc import Iterator
from itertools import combinations

from django.db.models import Exists, F, OuterRef, Q

from common import outbox
from common.models import OutboxEntry
from games.engine import RoundScore
from games.engine.events import is_move
from games.errors import MatchDamaged
from games.matches.editing import Draft, editing
from games.matches.listeners import Change, listener
from games.matches.store import failures
from games.matches.store.load import load_events
from games.models import Match, Rivalry, Tally
from games.snapshot import EndReason, RatingStatus, Snapshot
from players.models import Player
from players.ratings import ledger

_BATCH = 200


@listener
def _on_finishing(change: Change) -> Iterator[OutboxEntry]:
    if change.after.settle_since and not change.before.settle_since:
        yield _settling.entry(change.after.id, change.after.id)


@outbox.handler("history.settle")
def _settling(match_id: str) -> None:
    try:
        settle(match_id)
    except MatchDamaged as damage:
        failures.note(damage.match_pk, damage)


def adopt_unsettled() -> None:
    """Give an outbox entry to each match that release 0.1 finished, or that has been resumed."""
    has_entry = Exists(OutboxEntry.objects.filter(~Q(key=""), key=OuterRef("public_id")))
    orphans = Match.objects.filter(~has_entry, failures.not_set_aside(), settle_since__isnull=False)
    match_ids = orphans.order_by("settle_since").values_list("public_id", flat=True)[:_BATCH]
    outbox.add(_settling.entry(match_id, match_id) for match_id in match_ids)


def settle(match_id: str) -> None:
    """Harmless if repeated: the match's lock and `settle_since` let it happen once."""
    with editing(match_id) as draft:
        if draft.match.settle_since is None:
            return
        ledger.lock_players(player.id for player in draft.match.players if not player.is_house)
        if draft.match.rating_status is RatingStatus.PENDING:
            if _is_no_contest(draft.match):
                draft.update(rating_status=RatingStatus.VOIDED)
            else:
                _rate(draft)
        _count(draft.match)
        if not draft.match.setup.unlisted:
            _count_meetings(draft.match)
        draft.update(settle_since=None)


def _is_no_contest(match: Snapshot) -> bool:
    """Whether it ran out on time with no move made, or a tournament seated somebody absent."""
    if not (match.position and match.position.forfeits):
        return False
    events = load_events(match)
    moved = {event["seat"] for event in events if is_move(event) and event["auto"] is None}
    reasons = {e["seat"]: e["reason"] for e in events if e["type"] == "forfeited"}
    absent = [reason == "timeouts" and seat not in moved for seat, reason in reasons.items()]
    return any(absent) if match.tournament else all(absent) and not moved


def _rate(draft: Draft) -> None:
    match = draft.match
    entrants = [
        ledger.Entrant(player.id, standing.place, player.rating if player.is_house else None)
        for player, standing in zip(match.players, match.result or (), strict=True)
    ]
    for seat, change in enumerate(ledger.post_result(match.id, entrants)):
        draft.update_chair(seat, rating_change=change)
    draft.update(rating_status=RatingStatus.APPLIED)


def _count(match: Snapshot) -> None:
    assert match.position is not None
    # In id order, like every lock on more than one player.
    for seat, player in sorted(enumerate(match.players), key=lambda pair: pair[1].id):
        tally, _ = Tally.objects.select_for_update().get_or_create(
            player_id=player.id, seat_count=match.setup.seat_count
        )
        _add_seat(tally, match, seat)
        tally.save()
        if not player.is_house:
            Player.objects.filter(pk=player.id).update(
                matches_played=F("matches_played") + 1,
                matches_forfeited=F("matches_forfeited") + int(seat in match.position.forfeits),
            )


def _add_seat(tally: Tally, match: Snapshot, seat: int) -> None:
    assert match.result is not None
    standing = match.result[seat]
    tally.matches += 1
    tally.wins += standing.place == 1
    if match.end_reason is not EndReason.COMPLETED:
        return
    tally.completed += 1
    if tally.best_score is None or standing.score > tally.best_score:
        tally.best_score = standing.score
    tally.puddings += standing.pudding_points
    tally.tokens += standing.token_points
    for source in RoundScore._fields[1:]:
        points = sum(getattr(scores[seat], source) for scores in match.rounds)
        setattr(tally, source, getattr(tally, source) + points)


def _count_meetings(match: Snapshot) -> None:
    places: dict[int, int] = {}
    for player, standing in zip(match.players, match.result or (), strict=True):
        # A house bot in several seats has the best of their places.
        places[player.id] = min(standing.place, places.get(player.id, standing.place))
    pairs = list(combinations(sorted(places), 2))
    rivalries = [Rivalry(player_id=one, opponent_id=other) for one, other in pairs]
    Rivalry.objects.bulk_create(rivalries, ignore_conflicts=True)
    for one, other in pairs:
        lead = places[other] - places[one]
        outcome = "wins" if lead > 0 else "losses" if lead < 0 else "draws"
        Rivalry.objects.filter(player=one, opponent_id=other).update(**{outcome: F(outcome) + 1})
