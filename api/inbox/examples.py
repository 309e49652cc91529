from api.matches.examples import FIELDS as MATCH_FIELDS
from api.schema.examples import TIME

SHAPES = {
    "Notice": {
        "seq": 7,
        "type": "invited",
        "at": TIME,
        "text": "ana invites you to a rated match.",
        "player_id": "43",
        "match": MATCH_FIELDS["match"],
        "tournament": None,
    },
    "ReadUpTo": {"seq": 5},
    "Inbox": {"last_seq": 7, "unread": 2},
}
