"""Hints and analyses. Chances run from 0 to 1, and lists of them are by seat."""

from typing import get_args

from api.schema.shapes.base import Shape, exactly, list_of, number, whole, words
from api.schema.shapes.table import Auto, any_move
from games.analysis import shapes

Grade = words("Grade", get_args(shapes.Grade), "By the size of a move's `error`.")


class Hint(Shape):
    """A move that you can send as it is."""

    move = any_move()
    win_chance = number("Your chance to win after it, from 0 to 1.")


class Hints(Shape):
    """Your options, best first."""

    moves = list_of(Hint())


class PlyAnalysis(Shape):
    """One move, with the roll that followed it."""

    ply = whole()
    round = whole()
    lap = whole()
    seat = whole()
    move = any_move()
    auto = Auto(allow_null=True)
    best = any_move()
    error = number("The chance that the mover gave away, against the best move.")
    grade = Grade()
    stake = number("The chance between the mover's best option and the worst.")
    luck = list_of(number(), "What the roll brought each seat; null without a roll.", null=True)
    chances = list_of(number(), "Each seat's chance after the move and the roll.")


class SeatAnalysis(Shape):
    """outcome = opening + luck - error + gifts + forfeits + unexplained."""

    seat = whole()
    opening = number()
    luck = number()
    error = number()
    gifts = number("What the other seats' errors brought this one.")
    forfeits = number("What forfeits, its own included, brought this seat.")
    unexplained = number()
    outcome = number("1 for a win, 0 for a loss, and a share of 1 for a shared first place.")
    decisions = whole("The moves that the player made, where the choice mattered.")
    accuracy = number("100 for the best move every time, 0 for the worst.", null=True)
    inaccuracies = whole()
    mistakes = whole()
    blunders = whole()


class Analysis(Shape):
    """Luck and skill in a finished match, as chances to win from 0 to 1."""

    status = exactly("ready")
    opening = list_of(number(), "Each seat's chance once the first belts were dealt.")
    plies = list_of(PlyAnalysis())
    seats = list_of(SeatAnalysis())


class PendingAnalysis(Shape):
    """A worker is at it."""

    status = exactly("pending")
