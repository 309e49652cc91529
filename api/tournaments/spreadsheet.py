"""Standings as CSV that a spreadsheet opens as it is."""

import codecs
import csv
import io
from collections.abc import Sequence
from fractions import Fraction

from games.models import Tournament
from games.tournaments.standings import Line

_FORMULA_MARKS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")  # noqa: RUF001
_COLUMNS = ("rank", "player", "player_id", "points", "opponents", "margin", "played", "withdrawn")


def standings_csv(tournament: Tournament, lines: Sequence[Line]) -> bytes:
    numbers = range(1, tournament.round + 1)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*_COLUMNS, *(f"round {number}" for number in numbers), "tournament"])
    for standing, withdrawn, rounds, name in lines:
        points = {result.round: _number(result.points) for result in rounds}
        writer.writerow(
            [
                standing.rank,
                _text(name),
                standing.player,
                *map(_number, (standing.points, standing.opponents, standing.margin)),
                standing.played,
                str(withdrawn).lower(),
                *(points.get(number, "") for number in numbers),
                _text(tournament.name),
            ]
        )
    # Without the mark, Excel reads the file in the computer's own code page.
    return codecs.BOM_UTF8 + text.getvalue().encode()


def _text(value: str) -> str:
    """An apostrophe keeps a spreadsheet from running it, also where `;` separates the cells."""
    parts = value.split(";")
    return ";".join(f"'{p}" if p.lstrip(' "').startswith(_FORMULA_MARKS) else p for p in parts)


def _number(value: Fraction | float) -> str:
    return f"{float(value):.4f}".rstrip("0").removesuffix(".")
