from api.live import sse
from api.matches.examples import MATCH
from api.schema.examples import NOW
from api.tournaments.serializers import Tournament
from games import models
from games.tournaments.selectors import Overview
from players.models import Player

_CLUB_NIGHT = models.Tournament(
    public_id="k3v9t0c7mhq2e8rd",
    name="Club night",
    organiser=Player(pk=42, username="ana"),
    created_at=NOW,
)

_SHOWN = dict(Tournament(Overview(_CLUB_NIGHT, ["ben"], 12, False)).data)

FIELDS = {"tournament": _CLUB_NIGHT.public_id}

SHAPES = {
    "NewTournament": {"name": "Club night"},
    "TournamentChange": {"name": "Friday club night"},
    "Removal": {"username": "ben"},
    "Tournament": _SHOWN,
    "TournamentStream": sse.named("tournament", _SHOWN).decode(),
    "Spreadsheet": (
        "rank,player,player_id,points,opponents,margin,played,withdrawn,round 1,tournament\r\n"
        "1,ben,43,1,0.3333,7.25,1,false,1,Club night\r\n"
    ),
    "TournamentStanding": {
        "rank": 1,
        "player": "ben",
        "player_id": "43",
        "points": 1.0,
        "opponents": 1 / 3,
        "margin": 7.25,
        "played": 1,
        "withdrawn": False,
        "rounds": [{"round": 1, "match": MATCH.id, "place": 1, "points": 1.0}],
    },
}
