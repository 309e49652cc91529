"""The only code that changes a rating. Call it inside a transaction."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from players import elo
from players.models import Player, RatingEntry


class Entrant(NamedTuple):
    player_id: int
    place: int
    fixed_rating: float | None = None
    """Set for a house bot, which gets no entry and no lock."""


def post_result(match_id: str, entrants: Sequence[Entrant]) -> list[float]:
    """Rate one match, and return each entrant's change."""
    players = lock_players(e.player_id for e in entrants if e.fixed_rating is None)
    placings = [
        elo.Placing(
            players[e.player_id].rating if e.fixed_rating is None else e.fixed_rating, e.place
        )
        for e in entrants
    ]
    changes = []
    for index, entrant in enumerate(entrants):
        change = 0.0
        if player := players.get(entrant.player_id):
            opponents = placings[:index] + placings[index + 1 :]
            change = elo.rating_change(placings[index], opponents, player.rated_matches)
            _post(player, match_id, RatingEntry.Kind.RESULT, change)
        changes.append(change)
    return changes


def post_void(match_id: str) -> None:
    """Take back what `post_result` gave. Later matches are not rated again."""
    results = list(RatingEntry.objects.filter(match=match_id, kind=RatingEntry.Kind.RESULT))
    players = lock_players(entry.player_id for entry in results)
    for entry in results:
        _post(players[entry.player_id], match_id, RatingEntry.Kind.VOID, -entry.change)


def lock_players(player_ids: Iterable[int]) -> dict[int, Player]:
    # Always in id order, so two matches cannot deadlock; no_key lets new seats refer to the rows.
    players = Player.objects.filter(pk__in=list(player_ids)).order_by("pk")
    return {player.pk: player for player in players.select_for_update(no_key=True)}


def _post(player: Player, match_id: str, kind: RatingEntry.Kind, change: float) -> None:
    entry = RatingEntry.objects.create(
        player=player, match=match_id, kind=kind, before=player.rating, change=change
    )
    player.rating = entry.after
    player.rated_matches += 1 if kind == RatingEntry.Kind.RESULT else -1
    player.save(update_fields=["rating", "rated_matches"])
