"""The features of the API. Routes, tags and examples are all found through this list."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

# In the order of the reference.
FEATURES = (
    "accounts",
    "matches",
    "lobby",
    "inbox",
    "tournaments",
    "study",
    "players",
    "history",
    "friends",
    "chat",
    "blocks",
    "reports",
    "channels",
    "applications",
    "index",
)
URLS = "api.{}.urls"
EXAMPLES = "api.{}.examples"


def collect(module: str, name: str) -> dict[str, Any]:
    """Merge the dicts called `name` in each feature's `module`. Two cannot have the same key."""
    merged: dict[str, Any] = {}
    for path in filter(find_spec, map(module.format, FEATURES)):
        entries = getattr(import_module(path), name, {})
        if taken := merged.keys() & entries.keys():
            raise ValueError(f"{path}.{name} repeats another feature's {sorted(taken)}.")
        merged |= entries
    return merged
