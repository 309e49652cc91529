"""How many players of each kind, provisional or not, stand within each point of rating."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import F

from common import locks
from players import elo
from players.models import GroupBand, Player


class Group(NamedTuple):
    floor: int
    kind: str
    provisional: bool

    @classmethod
    def of(cls, rating: float, kind: str, rated_matches: int) -> "Group":
        return cls(math.floor(rating), kind, rated_matches < elo.PROVISIONAL_MATCHES)

    def __str__(self) -> str:
        standing = "provisional" if self.provisional else "settled"
        return f"rating band {self.floor} of {standing} {self.kind}s"


def recount(players: Iterable[Player]) -> None:
    """Move locked players from where they are counted to where they now stand."""
    changes = Counter[Group]()
    for player in players:
        if player.grouped_matches:
            changes[Group.of(player.grouped_rating, player.kind, player.grouped_matches)] -= 1
        if player.rated_matches:
            changes[Group.of(player.rating, player.kind, player.rated_matches)] += 1
        player.grouped_rating, player.grouped_matches = player.rating, player.rated_matches
        player.save(update_fields=["grouped_rating", "grouped_matches"])
    # Lowest first, so that two matches cannot deadlock.
    for group, change in sorted(changes.items()):
        if change:
            locks.note_taking(locks.Lock.GROUP_BAND, group)
            GroupBand.objects.bulk_create([GroupBand(**group._asdict())], ignore_conflicts=True)
            GroupBand.objects.filter(**group._asdict()).update(players=F("players") + change)
