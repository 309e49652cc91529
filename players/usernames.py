"""What a username may be, and when two are the same."""

import unicodedata

import regex

from players.errors import Invalid

MAX_LENGTH = 30
GUEST_PREFIX = "guest-"
RESERVED_PREFIXES = (GUEST_PREFIX, "deleted-")

_SHAPE = regex.compile(r"[\p{L}\p{Nd}][\p{L}\p{M}\p{Nd}_.\-]{1,29}")


def normalise(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed.strip())


def lookup_key(typed: str) -> str:
    """Equal for names that differ only in letter case or Unicode form."""
    return normalise(normalise(typed).casefold())


def validate(typed: str) -> str:
    """Return the name as it will be stored, or raise Invalid."""
    username = normalise(typed)
    if not _SHAPE.fullmatch(username):
        raise Invalid(
            "username",
            "Use 2 to 30 letters, digits, '_', '-' or '.', starting with a letter or digit.",
        )
    if lookup_key(username).startswith(RESERVED_PREFIXES):
        raise Invalid("username", "That name is reserved. Choose another.", "reserved")
    return username
