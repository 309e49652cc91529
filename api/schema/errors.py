"""Error responses, shared between the operations that have the same codes for a status."""

from collections.abc import Collection
from itertools import groupby
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent

from api.problems import CODES, CONTENT_TYPE, heading
from api.schema.shapes.problems import Problem

Json = dict[str, Any]

# For each code: when it comes, and a `detail` that it comes with.
MEANINGS = {
    "invalid": ("A value is wrong. `errors` names it.", "limit: A valid integer is required."),
    "malformed": ("The body is not JSON.", "The body is not UTF-8 text."),
    "not_authenticated": (
        "The token is bad, or this call needs one.",
        "This token is unknown, revoked or expired. Sign in again.",
    ),
    "invalid_credentials": (
        "The name or password is wrong.",
        "The username or the password is wrong.",
    ),
    "not_seated": ("You do not play in this match.", "You have no seat in this match."),
    "forbidden": (
        "You or this token may not do that.",
        "This call needs a token with the `play` scope.",
    ),
    "suspended": ("A moderator has suspended the account.", "This account is suspended."),
    "not_found": ("There is no such thing.", "No match has that id."),
    "stale_move": (
        "The match is at another `ply`.",
        "The match is at ply 5. Fetch it and choose again.",
    ),
    "not_your_turn": ("Another seat is to move.", "Seat 1 is to move. Wait for your turn."),
    "match_not_waiting": ("The match has started or ended.", "The match is aborted, not waiting."),
    "match_not_playing": (
        "The match has not started, or is over.",
        "The match is finished, not playing.",
    ),
    "match_not_finished": (
        "The match has no result.",
        "The match is playing; a rematch needs a result.",
    ),
    "match_full": ("No seat is open.", "Every seat is taken, or held for an invited player."),
    "too_large": ("The body is over 64 KiB.", "Send at most 65536 bytes."),
    "illegal_move": (
        "The move breaks the rule that `detail` names.",
        "A re-roll costs a menu token, and you have none.",
    ),
    "rate_limited": (
        "You are over a limit. Wait for `Retry-After` seconds.",
        "You are in 200 open matches. Finish or leave one first.",
    ),
    "internal": (
        "A fault in the server. Its log has the `request_id`.",
        "Something went wrong here. Quote request 5f0c1e9ab27d4463 when you report it.",
    ),
    "unavailable": (
        "Send the same request again after `Retry-After` seconds.",
        "The database is not answering. Send the same request again shortly.",
    ),
}
_MORE_FIELDS: dict[str, Json] = {
    "invalid": {
        "errors": {"limit": [{"code": "invalid", "detail": "A valid integer is required."}]}
    },
    "illegal_move": {"rule": "menu_needs_token"},
    "internal": {"request_id": "5f0c1e9ab27d4463"},
}
_RETRY_AFTER = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}


def error_responses(codes: Collection[str], inspector: AutoSchema) -> dict[str, Json]:
    """References to the responses for these codes, by status."""
    problem = inspector.resolve_serializer(Problem, "response").ref
    responses = {}
    wanted = sorted((code for code in CODES if code in codes), key=_status)
    for status, group in groupby(wanted, _status):
        alike = list(group)
        name = "Or".join(code.title().replace("_", "") for code in alike)
        component = ResolvedComponent(name, "responses", _response(status, alike, problem), name)
        inspector.registry.register_on_missing(component)
        responses[str(status)] = component.ref
    return responses


def _status(code: str) -> int:
    return CODES[code][0]


def _response(status: int, codes: list[str], problem: Json) -> Json:
    examples = {code: {"value": _example(code)} for code in codes}
    return {
        "description": "\n".join(f"- `{code}`: {_meaning(code)[0]}" for code in codes),
        "x-error-codes": codes,
        **({"headers": {"Retry-After": _RETRY_AFTER}} if status in (429, 503) else {}),
        "content": {CONTENT_TYPE: {"schema": problem, "examples": examples}},
    }


def _meaning(code: str) -> tuple[str, str]:
    return MEANINGS.get(code, (f"{CODES[code][1]}.",) * 2)


def _example(code: str) -> Json:
    return heading(code) | {"detail": _meaning(code)[1]} | _MORE_FIELDS.get(code, {})
