"""New matches: as asked for, and as rematches."""

from collections.abc import Sequence

from django.db import transaction

from common.errors import Forbidden, Invalid
from games.errors import MatchNotFinished
from games.lobby import presence, seating
from games.lobby.idempotency import describe, once
from games.lobby.settings import check_setup
from games.matches.editing import editing
from games.matches.store.save import insert_match
from games.public import created_event
from games.snapshot import Setup, Snapshot, Status
from players.models import Player
from players.selectors import avoided_by, in_good_standing


@transaction.atomic
def create_match(
    player_id: int,
    setup: Setup,
    bots: Sequence[str] = (),
    invite: Sequence[str] = (),
    idempotency_key: str | None = None,
) -> Snapshot:
    """Open a match with the caller in seat 0, then the house bots, then the invitations."""
    check_setup(setup)
    creator = seating.lock_entrant(player_id)

    def create() -> Snapshot:
        seating.check_entry(creator, setup)
        lineup = [creator, *seating.house_bots(bots), *_invitees(creator, setup, invite)]
        return open_match(creator, setup, lineup)

    return once(player_id, idempotency_key, describe("create", setup, bots, invite), create)


@transaction.atomic
def rematch(match_id: str, player_id: int) -> Snapshot:
    """Take the caller's seat in the one rematch of a finished match, opening it if need be."""
    player = seating.lock_entrant(player_id)
    with editing(match_id) as played:
        played.seat_of(player_id)
        if played.match.status is not Status.FINISHED:
            raise MatchNotFinished(f"The match is {played.match.status}; a rematch needs a result.")
        if played.match.rematch is None:
            seating.check_entry(player, played.match.setup)
            lineup = _same_players(played.match, player)
            match = open_match(player, played.match.setup, lineup, rematch_of=match_id)
            played.update(rematch=match.id)
            return match
        with editing(played.match.rematch) as draft:
            if draft.match.status is Status.WAITING:
                seating.admit(draft, player)
        return draft.match


def open_match(
    creator: Player, setup: Setup, lineup: Sequence[Player], rematch_of: str | None = None
) -> Snapshot:
    """Seat the creator and the house bots of `lineup`, and hold seats for the others in it."""
    seated = {n: p for n, p in enumerate(lineup) if p == creator or p.kind == Player.Kind.HOUSE}
    invited = {n: p for n, p in enumerate(lineup) if n not in seated}
    with editing(insert_match(setup, presence.lifetime(setup))) as draft:
        draft.update(creator_id=creator.pk, rematch_of=rematch_of)
        invited_ids = [str(player.pk) for player in invited.values()]
        draft.record(created_event(setup, invited_ids, draft.match.commitment))
        for seat, player in invited.items():
            draft.update_chair(seat, invited=seating.as_person(player, setup))
        for seat, player in seated.items():
            seating.sit(draft, seat, player)
    return draft.match


def _invitees(creator: Player, setup: Setup, names: Sequence[str]) -> list[Player]:
    invitees: list[Player] = []
    avoided = avoided_by(creator.pk) if names else set()
    for name in names:
        player = Player.objects.named(name).filter(is_active=True).first()
        if player is None:
            raise Invalid("invite", f"No player is called {name!r}.", "unknown")
        if player == creator or player in invitees:
            raise Invalid("invite", f"{player} already has a seat in this match.", "duplicate")
        if player.kind == Player.Kind.HOUSE:
            raise Invalid("invite", f"{player} is a house bot: name it in `bots`.")
        if setup.rated and player.kind == Player.Kind.GUEST:
            raise Invalid("invite", f"{player} is a guest, and cannot play a rated match.")
        if player.is_suspended or player.pk in avoided:
            raise Forbidden(f"{player} cannot be invited by you.")
        invitees.append(player)
    return invitees


def _same_players(match: Snapshot, asker: Player) -> list[Player]:
    player_ids = [player.id for player in match.players]
    available = in_good_standing().exclude(pk__in=avoided_by(asker.pk)).in_bulk(player_ids)
    for player in match.players:
        if player.id not in available:
            raise Forbidden(f"{player.username} is not available for a rematch.")
    return [available[player_id] for player_id in player_ids]
