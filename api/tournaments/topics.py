"""What a tournament's stream follows."""

from collections.abc import Collection, Mapping

from api.live import sse
from api.live.holds import Last
from api.live.topics import Topic
from api.tournaments import serializers
from games.models import Tournament
from games.tournaments import selectors
from games.tournaments.editing import TOURNAMENT_TOPIC

# A browser reconnects to a stream that has ended, unless its page closes it.
_STAY_AWAY = b"retry: 3600000\n\n"


class TournamentUpdate:
    """Rendered once for its entrants, and once for everybody else."""

    def __init__(self, overview: selectors.Overview) -> None:
        tournament = overview.tournament
        self.seq = tournament.seq
        self._entered = set(selectors.entered_ids(tournament))
        self.is_last = tournament.is_over and not tournament.pairings.filter(points=None).exists()
        shown = serializers.Tournament(overview).data
        self._frames = [sse.named("tournament", shown | {"entered": e}) for e in (False, True)]

    def frame_for(self, player_id: int | None) -> bytes:
        frame = self._frames[player_id in self._entered]
        return Last(frame + _STAY_AWAY) if self.is_last else frame


class _Tournaments(Topic[TournamentUpdate]):
    kind = TOURNAMENT_TOPIC

    def latest(self, names: Collection[str]) -> Mapping[str, int]:
        return selectors.latest_seqs(names)

    def read(self, known: Mapping[str, int]) -> Mapping[str, TournamentUpdate]:
        named = Tournament.objects.filter(public_id__in=known).select_related("organiser")
        changed = [each for each in named if each.seq > known[each.public_id]]
        overviews = selectors.overviews(changed, None)
        return {each.tournament.public_id: TournamentUpdate(each) for each in overviews}


TOURNAMENTS = _Tournaments()
