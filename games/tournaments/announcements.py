"""The notices that a tournament sends."""

from collections.abc import Collection
from typing import Any

from common import outbox
from games.models import Tournament
from games.tournaments import selectors
from players.inbox import notices, texts

# Each batch is stored in a transaction of its own, which on SQLite holds up every move.
_BATCH = 50


def invited(tournament: Tournament, player_ids: Collection[int]) -> None:
    organiser = tournament.organiser_id
    _send(tournament, set(player_ids) - {organiser}, "invited", by=organiser)


def invitation_withdrawn(tournament: Tournament, player_ids: Collection[int]) -> None:
    organiser = tournament.organiser_id
    _send(tournament, set(player_ids) - {organiser}, "invitation_withdrawn", by=organiser)


def removed(tournament: Tournament, player_id: int) -> None:
    _send(tournament, [player_id], "invitation_withdrawn", by=tournament.organiser_id, removed=True)


def started(tournament: Tournament) -> None:
    _send(tournament, selectors.entered_ids(tournament), "tournament_started")


def ended(tournament: Tournament, *, by_organiser: bool) -> None:
    told = set(selectors.ranked_entrants(tournament).values_list("player", flat=True))
    cancelled = tournament.status == Tournament.Status.CANCELLED
    if cancelled and not tournament.round:
        invited_ids = tournament.invitations.values_list("player", flat=True)
        invitation_withdrawn(tournament, set(invited_ids) - told)
    if cancelled and not by_organiser:
        told.add(tournament.organiser_id)
    _send(tournament, told, "tournament_ended", cancelled=cancelled)


def _send(tournament: Tournament, player_ids: Collection[int], kind: str, **details: Any) -> None:
    ordered = sorted(player_ids)
    outbox.add(
        notices.entry(ordered[at : at + _BATCH], kind, tournament=tournament.public_id, **details)
        for at in range(0, len(ordered), _BATCH)
    )


@texts.tournament_names
def _names(tournament_ids: Collection[str]) -> dict[str, str]:
    named = Tournament.objects.filter(public_id__in=tournament_ids)
    return dict(named.values_list("public_id", "name"))
