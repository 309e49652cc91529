from players.models.block import Block
from players.models.player import Player
from players.models.rating import RatingEntry
from players.models.token import Scope, Token

__all__ = ["Block", "Player", "RatingEntry", "Scope", "Token"]
