"""Whom an organiser has invited. An invitation enters nobody."""

from collections.abc import Collection, Sequence

from common import limits
from common.errors import Forbidden, Invalid
from games.lobby.invitations import count_sent
from games.models import Entrant, Tournament, TournamentInvitation
from games.tournaments import announcements, selectors
from players import usernames
from players.models import Player
from players.selectors import avoided_by

_NAMES_IN_AN_ERROR = 20


def replace(tournament: Tournament, names: Sequence[str]) -> None:
    """Make these the invited players of a locked tournament, and tell those who come or go."""
    wanted = _players_named(names)
    before = set(tournament.invitations.values_list("player", flat=True))
    added = [player for player in wanted if player.pk not in before]
    dropped = before - {player.pk for player in wanted}
    _check_invitees(tournament, added)
    if tournament.rated and (guests := [p for p in wanted if p.kind == Player.Kind.GUEST]):
        raise Invalid("invite", f"A rated tournament has no guests: {_listed(guests)}.")
    count_sent(tournament.organiser_id, added)
    tournament.invitations.filter(player__in=dropped).delete()
    TournamentInvitation.objects.bulk_create(
        TournamentInvitation(tournament=tournament, player=player) for player in added
    )
    # Inviting somebody again is how an organiser takes back a removal.
    tournament.entrants.filter(player__in=added, status=Entrant.Status.TURNED_AWAY).delete()
    entered = set(selectors.entered_ids(tournament))
    announcements.invited(tournament, {player.pk for player in added} - entered)
    announcements.invitation_withdrawn(tournament, dropped - entered)


def _players_named(names: Sequence[str]) -> list[Player]:
    """Each once, in the order given."""
    typed = {usernames.lookup_key(name): name for name in names if name.strip()}
    if len(typed) > limits.TOURNAMENT_ENTRANTS:
        raise Invalid("invite", f"Invite at most {limits.TOURNAMENT_ENTRANTS} players.")
    found = Player.objects.filter(is_active=True).in_bulk(typed, field_name="username_key")
    if unknown := [repr(name) for key, name in typed.items() if key not in found]:
        raise Invalid("invite", f"No player is called {_listed(unknown)}.", "unknown")
    return [found[key] for key in typed]


def _check_invitees(tournament: Tournament, players: Collection[Player]) -> None:
    if bots := [player for player in players if player.kind == Player.Kind.HOUSE]:
        raise Invalid("invite", f"House bots do not enter tournaments: {_listed(bots)}.")
    bots = [player for player in players if player.kind == Player.Kind.BOT]
    if bots and not selectors.admits_bots(tournament):
        raise Invalid("invite", f"This tournament is for people, not bots: {_listed(bots)}.")
    avoided = avoided_by(tournament.organiser_id) if players else set()
    if barred := [player for player in players if player.is_suspended or player.pk in avoided]:
        raise Forbidden(f"{_listed(barred)} cannot be invited by you.")


def _listed(names: Sequence[object]) -> str:
    more = len(names) - _NAMES_IN_AN_ERROR
    return ", ".join(map(str, names[:_NAMES_IN_AN_ERROR])) + f" and {more} more" * (more > 0)
