"""Reading tournaments."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from games.models import Entrant, Tournament, TournamentInvitation
from games.snapshot import Admit
from games.tournaments.errors import TournamentNotFound
from players.models import Player

ENTERED = Q(status=Entrant.Status.ENTERED)
RANKED = ~Q(status=Entrant.Status.TURNED_AWAY)


class Overview(NamedTuple):
    """A tournament as one viewer sees it."""

    tournament: Tournament
    invite: list[str]
    entrants: int
    entered: bool


def get_tournament(tournament_id: str) -> Tournament:
    found = Tournament.objects.filter(public_id=tournament_id).select_related("organiser")
    if (tournament := found.first()) is None:
        raise TournamentNotFound
    return tournament


def list_tournaments(
    viewer_id: int | None, status: str | None, player: str | None
) -> QuerySet[Tournament]:
    """Newest first. An unlisted one shows only to its organiser, entrants and invited players."""
    visible = Q(unlisted=False)
    if viewer_id is not None:
        invited = TournamentInvitation.objects.filter(tournament=OuterRef("pk"), player=viewer_id)
        visible |= _involving(viewer_id) | Q(Exists(invited))
    tournaments = Tournament.objects.filter(visible).select_related("organiser").order_by("-pk")
    if player is not None:
        player_id = Player.objects.named(player).values_list("pk", flat=True).first()
        tournaments = tournaments.filter(_involving(player_id)) if player_id else tournaments.none()
    return tournaments.filter(status=status) if status else tournaments


def overviews(tournaments: Iterable[Tournament], viewer_id: int | None) -> list[Overview]:
    """In two queries, however many there are."""
    by_pk = {tournament.pk: tournament for tournament in tournaments}
    invited: dict[int, list[str]] = {pk: [] for pk in by_pk}
    invitations = TournamentInvitation.objects.filter(tournament__in=by_pk, player__is_active=True)
    for pk, name in invitations.order_by("pk").values_list("tournament", "player__username"):
        invited[pk].append(name)
    entrants = Entrant.objects.filter(ENTERED, tournament__in=by_pk).values_list("tournament")
    counted = entrants.annotate(all=Count("pk"), own=Count("pk", filter=Q(player=viewer_id or 0)))
    counts = {pk: (count, bool(own)) for pk, count, own in counted}
    return [Overview(each, invited[pk], *counts.get(pk, (0, False))) for pk, each in by_pk.items()]


def latest_seqs(tournament_ids: Collection[str]) -> dict[str, int]:
    named = Tournament.objects.filter(public_id__in=tournament_ids)
    return dict(named.values_list("public_id", "seq"))


def entered_ids(tournament: Tournament) -> list[int]:
    """The players who are to be seated in the next round."""
    return list(tournament.entrants.filter(ENTERED).order_by("pk").values_list("player", flat=True))


def ranked_entrants(tournament: Tournament) -> QuerySet[Entrant]:
    return tournament.entrants.filter(RANKED).order_by("pk")


def admits_bots(tournament: Tournament) -> bool:
    return tournament.admit != Admit.PEOPLE


def _involving(player_id: int) -> Q:
    entries = Entrant.objects.filter(RANKED, player=player_id)
    return Q(organiser=player_id) | Q(pk__in=entries.values("tournament"))
