"""Positions as people and programs give them, and what can be said of their moves. No Django."""

from games.positions.errors import InvalidPosition
from games.positions.json_form import position_json
from games.positions.reading import read_position
from games.positions.text_form import position_text

__all__ = ["InvalidPosition", "position_json", "position_text", "read_position"]
