"""Names that a reader could take for one another, after Unicode's UTS #39."""

import re
import unicodedata

from confusable_homoglyphs import categories

_NO_SCRIPT = {"COMMON", "INHERITED"}
# The mixes that are ordinary writing: UTS #39's "highly restrictive" level.
_WRITTEN_TOGETHER = (
    {"LATIN", "HAN", "HIRAGANA", "KATAKANA"},
    {"LATIN", "HAN", "BOPOMOFO"},
    {"LATIN", "HAN", "HANGUL"},
)
_ACCENTS_AND_PUNCTUATION = re.compile(r"[\u0300-\u036f_.\-]")
_STAND_INS = str.maketrans("01i345", "olleas")


def clashing_scripts(name: str) -> list[str]:
    """The name's scripts if nobody writes them together, else none."""
    scripts = categories.unique_aliases(name) - _NO_SCRIPT
    if len(scripts) <= 1 or any(scripts <= together for together in _WRITTEN_TOGETHER):
        return []
    return sorted(script.replace("_", " ").title() for script in scripts)


def skeleton(name: str) -> str:
    """Equal for names that look alike, such as `ace` in Latin and in Cyrillic letters."""
    shapes = "".join(map(_shape, unicodedata.normalize("NFD", name)))
    return unicodedata.normalize("NFC", shapes.casefold())


def outline(name: str) -> str:
    """Looser than a skeleton: `B.a.d_w0rd` and `bádword` have the outline of `badword`."""
    letters = _ACCENTS_AND_PUNCTUATION.sub("", unicodedata.normalize("NFD", skeleton(name)))
    return letters.translate(_STAND_INS)


def _shape(character: str) -> str:
    # ASCII stands for itself, or `player1` would bar `playerl`.
    if character.isascii():
        return character
    twins = _twins(character)
    if plain := sorted(twin for twin in twins if twin.isascii()):
        # Unicode files every upright stroke under `l`, the capital I's too.
        return "I" if plain == ["l"] and character.isupper() else plain[0]
    return min({character}.union(twins, *map(_twins, twins)))


def _twins(character: str) -> set[str]:
    from confusable_homoglyphs import confusables  # noqa: PLC0415 - 7 MB, and ASCII needs none

    # The data wraps right-to-left characters in direction marks.
    data = confusables.confusables_data
    entries = data.get(character) or data.get(f"\u200e{character}\u200e", ())
    return {twin for entry in entries if len(twin := entry["c"].strip("\u200e")) == 1}
