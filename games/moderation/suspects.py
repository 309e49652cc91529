"""Pairs of players who may be passing rating from one to the other."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from django.db.models import Max

from games.bots.roster import HOUSE_BOTS
from games.models import Match, Seat
from games.snapshot import RatingStatus
from players.models import Player

WINDOW = 5000
"""How many of the latest matches are looked at, whatever the size of the history."""
MEETINGS = 5
QUICK_FORFEITS = 2
QUICK_MOVES_EACH = 5
SHOWN = 100


@dataclass
class Side:
    """How one player of a pair has fared against the other."""

    player_id: int
    wins: int = 0
    gifts: int = 0
    """Wins in which the other player forfeited quickly."""
    rating_change: float = 0
    player: Player | None = None


@dataclass
class Pair:
    sides: tuple[Side, Side]
    match_ids: list[str] = field(default_factory=list)
    """Newest first."""

    @property
    def gainer(self) -> Side:
        return max(self.sides, key=lambda side: (side.wins, side.rating_change))

    @property
    def giver(self) -> Side:
        return self.sides[self.sides[0] is self.gainer]

    @property
    def quick_forfeits(self) -> int:
        return sum(side.gifts for side in self.sides)

    @property
    def weight(self) -> int:
        """Friends who play a lot win in turn, and finish their matches."""
        return self.gainer.wins - self.giver.wins + 2 * self.quick_forfeits


def boosting_suspects() -> list[Pair]:
    """The most suspicious first. Voided matches and house bots do not count."""
    pairs: dict[tuple[int, int], Pair] = {}
    for match, seats in _recent_rated_matches():
        quick = match.ply < QUICK_MOVES_EACH * match.seat_count
        for one, other in combinations(sorted(seats), 2):
            key = (one.player_id, other.player_id)
            if key not in pairs:
                pairs[key] = Pair((Side(key[0]), Side(key[1])))
            pairs[key].match_ids.append(match.public_id)
            _add(pairs[key].sides[0], one, other, quick)
            _add(pairs[key].sides[1], other, one, quick)
    suspects = [
        pair
        for pair in pairs.values()
        if len(pair.match_ids) >= MEETINGS or pair.quick_forfeits >= QUICK_FORFEITS
    ]
    suspects = sorted(suspects, key=lambda pair: pair.weight, reverse=True)[:SHOWN]
    sides = [side for pair in suspects for side in pair.sides]
    players = Player.objects.in_bulk({side.player_id for side in sides})
    for side in sides:
        side.player = players[side.player_id]
    return suspects


def _add(side: Side, mine: Any, theirs: Any, quick: bool) -> None:
    side.rating_change += mine.rating_change or 0
    if mine.place < theirs.place:
        side.wins += 1
        side.gifts += quick and theirs.forfeit_order is not None


def _recent_rated_matches() -> list[tuple[Any, list[Any]]]:
    """Two scans of a range of keys. Joined, the database might read a whole table instead."""
    last = Match.objects.aggregate(last=Max("pk"))["last"] or 0
    window = (last - WINDOW + 1, last)
    house = set(Player.objects.filter(username__in=HOUSE_BOTS).values_list("pk", flat=True))
    seats = defaultdict(list)
    for seat in Seat.objects.filter(match__pk__range=window, place__isnull=False).values_list(
        "player_id", "match_id", "place", "forfeit_order", "rating_change", named=True
    ):
        if seat.player_id not in house:
            seats[seat.match_id].append(seat)
    counting = [RatingStatus.PENDING.value, RatingStatus.APPLIED.value]
    matches = Match.objects.filter(pk__range=window, rating_status__in=counting).order_by("-pk")
    rows = matches.values_list("id", "public_id", "ply", "seat_count", named=True)
    return [(match, seats[match.id]) for match in rows]
