from games.models.analysis import Analysis
from games.models.chat import Chat, ChatFeedEntry, ChatMessage
from games.models.evaluation import Evaluation
from games.models.event import Event
from games.models.heartbeat import Heartbeat
from games.models.idempotency import IdempotencyKey
from games.models.match import Match, Seat
from games.models.rivalry import Rivalry
from games.models.table import Belt, Round, Tray
from games.models.tally import Tally
from games.models.tournament import (
    Entrant,
    Pairing,
    Tournament,
    TournamentInvitation,
    TournamentRound,
)
from games.models.trouble import Failure, RowLock
from games.models.warning import TimeWarning

__all__ = [
    "Analysis",
    "Belt",
    "Chat",
    "ChatFeedEntry",
    "ChatMessage",
    "Entrant",
    "Evaluation",
    "Event",
    "Failure",
    "Heartbeat",
    "IdempotencyKey",
    "Match",
    "Pairing",
    "Rivalry",
    "Round",
    "RowLock",
    "Seat",
    "Tally",
    "TimeWarning",
    "Tournament",
    "TournamentInvitation",
    "TournamentRound",
    "Tray",
]
