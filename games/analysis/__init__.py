"""Telling luck from skill in a finished match. Needs only its events."""

from games.analysis.shapes import Analysis, Grade, PlyAnalysis, SeatAnalysis
from games.analysis.summary import report
from games.analysis.walk import analyse_slice

__all__ = ["Analysis", "Grade", "PlyAnalysis", "SeatAnalysis", "analyse_slice", "report"]
