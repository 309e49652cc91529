"""The whole OpenAPI document."""

from functools import cache
from importlib.metadata import version
from threading import Lock
from typing import Any

import orjson
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.plumbing import get_lib_doc_excludes
from drf_spectacular.settings import patched_settings

from api.schema.shapes.base import Shape
from api.serializers.base import Input
from players.models import Scope

_INTRODUCTION = """\
Play Sushi Roll, watch it, or write a frontend or a bot for it.

**To try it here:** run `POST /api/v1/guests/`, and paste the `token` under *Authorize*. Then \
create a match with `{"bots": ["easy"]}`, wait for your turn, and pick one of `legal.pick`.

- Any origin may call the API. A path works with and without its last slash.
- Every error is `application/problem+json`, with a stable `code` and a `detail` in plain words.
- A list is `{"results": [...], "next": URL or null}`. Follow `next` until it is null.
- Every POST on a match is safe to repeat: after a time-out or a 503, send the same request again.
- The API grows. Ignore fields and event types that you do not know, and treat an unknown `code` \
by its status.
"""

# An operation's tag is the name of its view's module.
_TAGS = {
    "accounts": "Signing up and in, and your own account.",
    "matches": "Creating, finding and reading matches.",
    "actions": "Moves, and all else that you can do to a match. Each is safe to repeat.",
    "live": "Events, streams and long polls.",
    "insight": "What the house bots make of a match.",
    "players": "Profiles, ratings and the leaderboard.",
    "index": "The way in.",
}

_SECURITY_SCHEMES = {
    "token": {
        "type": "http",
        "scheme": "bearer",
        "description": "A token from signing up or in. A bad one is a 401 on every call.",
    },
    "oauth": {
        "type": "oauth2",
        "description": "For frontends that must not see passwords. PKCE with S256 is required.",
        "flows": {
            "authorizationCode": {
                "authorizationUrl": "/oauth/authorize/",
                "tokenUrl": "/oauth/token/",
                "scopes": dict(Scope.choices),
            }
        },
    },
}

_SETTINGS = {
    "OAS_VERSION": "3.1.0",
    "TITLE": "sushi-roll",
    "VERSION": version("sushi-roll"),
    "DESCRIPTION": _INTRODUCTION,
    "LICENSE": {"name": "MIT", "identifier": "MIT"},
    "TAGS": [{"name": name, "description": about} for name, about in _TAGS.items()],
    "APPEND_COMPONENTS": {"securitySchemes": _SECURITY_SCHEMES},
    "COMPONENT_SPLIT_PATCH": False,
    "ENFORCE_NON_BLANK_FIELDS": False,
    "POSTPROCESSING_HOOKS": ["api.schema.examples.add_examples"],
    "SORT_OPERATION_PARAMETERS": False,
    "GET_LIB_DOC_EXCLUDES": lambda: [Input, Shape, *get_lib_doc_excludes()],
}
_building = Lock()


@cache
def document_json() -> bytes:
    """Built once in each process."""
    # The settings are global while they are patched.
    with _building, patched_settings(_SETTINGS):
        document = SchemaGenerator().get_schema(public=True)
    return orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def document() -> Any:
    return orjson.loads(document_json())
