"""The JSON of an analysis. Chances run from 0 to 1, and lists of them are by seat."""

from typing import Any, Literal, TypedDict

from games.engine.events import Auto

Grade = Literal["fine", "inaccuracy", "mistake", "blunder"]


class PlyAnalysis(TypedDict):
    """One move, with the roll that followed it."""

    ply: int
    round: int
    lap: int
    seat: int
    move: dict[str, Any]
    auto: Auto | None
    best: dict[str, Any]
    error: float
    """The chance that the mover gave away, against the best move."""
    grade: Grade
    stake: float
    """The chance between the mover's best option and the worst."""
    luck: list[float] | None
    """What the roll brought each seat, or null if nothing was rolled."""
    chances: list[float]
    """Each seat's chance after the move and the roll."""


class SeatAnalysis(TypedDict):
    """outcome = opening + luck - error + gifts + forfeits + unexplained."""

    seat: int
    opening: float
    luck: float
    error: float
    gifts: float
    """What the other seats' errors brought this one."""
    forfeits: float
    """What forfeits, its own included, brought this seat."""
    unexplained: float
    outcome: float
    """1 for a win, 0 for a loss, and a share of 1 for a shared first place."""
    decisions: int
    """The moves that the player made, where the choice mattered."""
    accuracy: float | None
    """100 for the best move every time, 0 for the worst; null with no decision to judge."""
    inaccuracies: int
    mistakes: int
    blunders: int


class Analysis(TypedDict):
    opening: list[float]
    """Each seat's chance once the first belts were dealt."""
    plies: list[PlyAnalysis]
    seats: list[SeatAnalysis]
