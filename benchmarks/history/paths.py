"""What to ask of a generated history. Each path has its like in a history of any other size."""

import base64
import hashlib
from datetime import UTC, datetime, timedelta
from itertools import product

from benchmarks.history.generate import OCCASIONAL, REGULAR, RETIRED

_NOTHING_FITS = "rated=true&seat_count=2"


def reads(matches: int) -> dict[str, str]:
    deep, old = _cursor(1000 + matches // 2), _created(matches, 3000)
    match, tournament = _public_id(100), _public_id("t1")
    foot = _cursor("1440.0 0")
    own = ["turns", "invitations", "mistakes", "blocks", "authorizations", "channels", "email"]
    return {
        "the lobby": "matches/?status=waiting",
        "the lobby's stream": "lobby/stream/",
        "all matches": "matches/",
        "all matches, deep": f"matches/?cursor={deep}",
        "a filter that nothing fits": f"matches/?{_NOTHING_FITS}",
        "a regular's history": f"matches/?player={REGULAR}",
        "a house bot's history, deep": f"matches/?player=easy&cursor={deep}",
        "a house bot's, that nothing fits": "matches/?player=easy&seat_count=2",
        "matches of one old day": f"matches/?since={_created(matches, 1560)}&until={old}",
        "ended since then, the last page": f"matches/?ended_since={_created(matches, matches // 2)}"
        f"&cursor={_cursor(1010 + matches // 2)}",
        "an old match": f"matches/{match}/",
        **{
            f"an old match's {part.strip('/')}": f"matches/{match}/{part}"
            for part in ("events/", "record/", "chat/", "turn/", "stream/")
        },
        # Match 3,000 alone, as it has events.
        "an export of one old hour": f"players/{REGULAR}/export/?rated=true"
        f"&since={_created(matches, 2951)}&until={_created(matches, 3001)}",
        "an export that nothing fits": "players/easy/export/?seat_count=2",
        "a house bot's statistics": "players/easy/statistics/",
        "statistics, head to head": f"players/{REGULAR}/statistics/?versus={OCCASIONAL}",
        "rating history": f"players/{REGULAR}/ratings/",
        "profile with rank": f"players/{OCCASIONAL}/",
        "leaderboard": "leaderboard/",
        "leaderboard, deep": f"leaderboard/?cursor={foot}",
        "narrow leaderboard, deep": f"leaderboard/?kind=human&provisional=false&cursor={foot}",
        "player search": "players/?search=player5",
        "players online": "players/?online=true",
        "friends": "me/friends/",
        "notices": "me/notices/?limit=20",
        "unread notices": "me/notices/read/",
        "my stream": "me/stream/",
        "my profile": "me/",
        **{f"my {name}": f"me/{name}/" for name in own},
        "my webhooks": "me/webhooks/",
        "a webhook's deliveries": "me/webhooks/1/deliveries/",
        **{f"my {name}": f"{name}/" for name in ("reports", "tokens", "applications")},
        "tournaments": "tournaments/",
        "a regular's tournaments": f"tournaments/?player={REGULAR}",
        "an old tournament": f"tournaments/{tournament}/",
        "its matches": f"matches/?tournament={tournament}",
        **{
            f"its {part.strip('/')}": f"tournaments/{tournament}/{part}"
            for part in ("standings/", "standings.csv", "stream/")
        },
    }


def admin_pages(matches: int) -> dict[str, str]:
    return {
        "admin: matches": "games/match/",
        "admin: matches by id": f"games/match/?q={_public_id(100)}",
        "admin: matches by player": f"games/match/?q={REGULAR}",
        "admin: players": "players/player/",
        "admin: players by name": "players/player/?q=player1",
        "admin: a regular's page": "players/player/1001/change/",
        "admin: a house bot's matches, deep": f"games/match/?q=easy&after={1000 + matches // 2}",
        "admin: suspects": "suspects/",
    }


def combinations(matches: int) -> dict[str, list[str]]:
    """Of each list's filters. Pages are short, so that they are as full in a short history."""
    first, middle, last = (_created(matches, n) for n in (0, matches // 2, matches))
    deep = f"cursor={_cursor(1000 + matches // 2)}"
    statuses = _each("status", "waiting", "playing", "finished", "aborted")
    players = _each("player", REGULAR, RETIRED, "easy")
    searches = (
        _each("search", "p", "player5", "nobody"),
        _each("kind", "human", "bot", "guest"),
        _each("online", "true", "false"),
        _each("cursor", _cursor("name player5")),
    )
    return {
        "matches": _paths(
            "matches/",
            statuses,
            players,
            ["", "rated=false", "seat_count=2", "rated=true&seat_count=3", _NOTHING_FITS],
            [
                *_each("since", first),
                f"until={middle}",
                *(f"ended_since={moment}" for moment in (middle, last)),
            ],
            ["", deep],
        ),
        "a tournament's matches": _paths(
            "matches/", [f"tournament={_public_id('t1')}"], statuses, players, _each("since", first)
        ),
        "leaderboards": _paths(
            "leaderboard/",
            _each("kind", "human", "bot", "guest", "house"),
            _each("provisional", "true", "false"),
            _each("cursor", _cursor("1500.0 0"), _cursor("1470.0 0")),
        ),
        "player searches": _paths("players/", *searches),
        "friend searches": _paths("me/friends/", *searches),
        "tournaments": _paths(
            "tournaments/",
            _each("status", "open", "playing", "finished", "cancelled"),
            [*players, f"player={OCCASIONAL}"],
            _each("cursor", _cursor(matches // 200)),
        ),
    }


def _each(name: str, *values: str) -> list[str]:
    """The filter left out, and with each value."""
    return ["", *(f"{name}={value}" for value in values)]


def _paths(path: str, *choices: list[str]) -> list[str]:
    return ["&".join([f"{path}?limit=5", *filter(None, chosen)]) for chosen in product(*choices)]


def _created(matches: int, n: int) -> str:
    """About when match n was."""
    moment = datetime.now(UTC) - timedelta(minutes=matches - n + 1450)
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")


def _public_id(seed: object) -> str:
    return hashlib.md5(str(seed).encode(), usedforsecurity=False).hexdigest()[:16]


def _cursor(sort_key: object) -> str:
    return base64.urlsafe_b64encode(str(sort_key).encode()).decode().rstrip("=")
