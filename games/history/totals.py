"""Running totals: each player's tallies and matches played, and each pair's head-to-head.

A voided match counts in none, and an unlisted one has its own head-to-head. Release 0.1 knew
neither rule, so such a match is marked `totals_revised` once the totals follow them.
Call these with the match locked.
"""

from itertools import combinations

from django.db.models import F, Max, Q, QuerySet

from games.engine import RoundScore
from games.models import Match, Rivalry, Seat, Tally
from games.snapshot import EndReason, RatingStatus, Snapshot, Status
from players.models import Player
from players.ratings import ledger


def count(match: Snapshot) -> None:
    """Add a match that is being settled."""
    voided = match.rating_status is RatingStatus.VOIDED
    if voided or match.setup.unlisted:
        _mark_revised(match)
    if not voided:
        _add_seats(match, 1)
        _add_meetings(match, 1)


def revise(match: Snapshot) -> None:
    """Take out a settled match that is voided, or add the meetings of an unlisted one. Once."""
    if match.settle_since is not None or not _mark_revised(match):
        return
    ledger.lock_players(player.id for player in match.players if not player.is_house)
    if match.setup.unlisted:
        _add_meetings(match, 1)
    else:
        _add_seats(match, -1)
        _add_meetings(match, -1)


def counted_seats() -> QuerySet[Seat]:
    """The seats that tallies and `matches_played` add up."""
    taken_out = Q(match__rating_status=RatingStatus.VOIDED.value, match__totals_revised=True)
    settled = Q(match__status=Status.FINISHED.value, match__settle_since=None)
    return Seat.objects.filter(settled & ~taken_out)


def _mark_revised(match: Snapshot) -> bool:
    return bool(Match.objects.filter(pk=match.pk, totals_revised=False).update(totals_revised=True))


def _add_seats(match: Snapshot, sign: int) -> None:
    assert match.position is not None
    tallies = _lock_tallies({player.id for player in match.players}, match.setup.seat_count)
    for seat, player in enumerate(match.players):
        _add_seat(tallies[player.id], match, seat, sign)
    counts = ["matches", "wins", "completed", "best_score", *Tally.POINT_SOURCES]
    Tally.objects.bulk_create(
        tallies.values(), update_conflicts=True, unique_fields=["id"], update_fields=counts
    )
    people = Player.objects.filter(pk__in=[p.id for p in match.players if not p.is_house])
    people.update(matches_played=F("matches_played") + sign)
    if forfeited := [match.players[seat].id for seat in match.position.forfeits]:
        people.filter(pk__in=forfeited).update(matches_forfeited=F("matches_forfeited") + sign)


def _lock_tallies(player_ids: set[int], seat_count: int) -> dict[int, Tally]:
    """In id order, like every lock on more than one player."""
    rows = Tally.objects.filter(player__in=player_ids, seat_count=seat_count)
    new = (Tally(player_id=pk, seat_count=seat_count) for pk in sorted(player_ids))
    Tally.objects.bulk_create(new, ignore_conflicts=True)
    return {tally.player_id: tally for tally in rows.order_by("player_id").select_for_update()}


def _add_seat(tally: Tally, match: Snapshot, seat: int, sign: int) -> None:
    assert match.result is not None
    standing = match.result[seat]
    tally.matches += sign
    tally.wins += sign * (standing.place == 1)
    if match.end_reason is not EndReason.COMPLETED:
        return
    tally.completed += sign
    if tally.best_score is None or standing.score >= tally.best_score:
        tally.best_score = standing.score if sign > 0 else _best_without(match, tally)
    tally.puddings += sign * standing.pudding_points
    tally.tokens += sign * standing.token_points
    for source in RoundScore._fields[1:]:
        points = sum(getattr(scores[seat], source) for scores in match.rounds)
        setattr(tally, source, getattr(tally, source) + sign * points)


def _best_without(match: Snapshot, tally: Tally) -> int | None:
    """The one total that takes a whole history to find, when the best match itself is voided."""
    seats = counted_seats().filter(
        player=tally.player_id,
        match__seat_count=tally.seat_count,
        match__end_reason=EndReason.COMPLETED.value,
    )
    score = F("banked") + F("pudding_points") + F("token_points")
    best: int | None = seats.exclude(match=match.pk).aggregate(best=Max(score))["best"]
    return best


def _add_meetings(match: Snapshot, sign: int) -> None:
    places: dict[int, int] = {}
    for player, standing in zip(match.players, match.result or (), strict=True):
        # A house bot in several seats has the best of their places.
        places[player.id] = min(standing.place, places.get(player.id, standing.place))
    pairs = list(combinations(sorted(places), 2))
    rivalries = [Rivalry(player_id=one, opponent_id=other) for one, other in pairs]
    Rivalry.objects.bulk_create(rivalries, ignore_conflicts=True)
    for one, other in pairs:
        column = Rivalry.column_for(places[one], places[other], unlisted=match.setup.unlisted)
        Rivalry.objects.filter(player=one, opponent_id=other).update(**{column: F(column) + sign})
