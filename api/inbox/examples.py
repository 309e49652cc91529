from typing import Any

from api.live import sse
from api.matches.examples import MATCH
from api.schema.examples import TIME
from games.public import public_match

_NOTICE: dict[str, Any] = {
    "seq": 7,
    "type": "invited",
    "at": TIME,
    "text": "ana invites you to a rated match.",
    "player_id": "43",
    "match": MATCH.id,
    "tournament": None,
}
_TURN = sse.named("turn", public_match(MATCH, MATCH.to_move))

SHAPES = {
    "Notice": _NOTICE,
    "NoticeStream": (sse.numbered([_NOTICE]) + _TURN + sse.HEARTBEAT).decode(),
    "MatchSummaryPageStream": sse.named("lobby", {"results": [], "next": None}).decode(),
    "ReadUpTo": {"seq": 5},
    "Inbox": {"last_seq": 7, "unread": 2},
}
