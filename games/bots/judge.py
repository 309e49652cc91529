"""The planner's view of a position, in the engine's own moves. Needs only NumPy."""

from collections.abc import Callable
from typing import NamedTuple

from games.bots import planner
from games.bots.network import Desk, Floats, evaluate, new_desk, shipped
from games.bots.planner import FACE, GIVE, MENU, NOTHING, OPPONENT, PICK, SORT, SWAP, TAKE
from games.bots.table import FACES, Table, pick, swap, table_of
from games.engine import Chopsticks, Kind, Menu, Move, Pick, Position

Plan = Callable[[Table, Desk, int], int]
"""`planner.plan`, or its compiled twin where thousands of matches are to be played."""

BREADTH = 4


class Option(NamedTuple):
    move: Move
    chances: Floats
    """Each seat's chance to win if the move is made, before any roll that follows."""


class Judge:
    """Values the moves of one position."""

    def __init__(self, position: Position, plan: Plan = planner.plan) -> None:
        seats = len(position.hands)
        self._position, self._plan = position, plan
        self._table, self._desk = table_of(position), new_desk(shipped(seats), seats)
        self._count = plan(self._table, self._desk, BREADTH)

    def chances(self) -> Floats:
        """Each seat's chance to win if the mover makes the best move."""
        options = self._desk.chances[: self._count]
        best: Floats = options[options[:, self._position.mover].argmax()].copy()
        return best

    def options(self) -> list[Option]:
        """Every pick and the sensible uses of a token, best first. Equal dice count once."""
        chances = self._desk.chances[: self._count].copy()
        moves = self._desk.moves[: self._count].tolist()
        found: dict[Move, Floats] = {}
        for row in (-chances[:, self._position.mover]).argsort(kind="stable"):
            found.setdefault(engine_move(self._position, moves[row]), chances[row])
        return [Option(*option) for option in found.items()]

    def chances_after(self, move: Move) -> Floats:
        """What `options` would say of any legal move."""
        position, desk, row = self._position, self._desk, self._count
        dice = {
            die.id: (seat, FACES.index(die.face))
            for seat, hand in enumerate(position.hands)
            for die in hand.belt
        }
        match move:
            case Pick(die, wasabi):
                desk.tables[row] = self._table
                pick(desk.tables[row], dice[die][1], wasabi)
                evaluate(desk, row, row + 1)
            case Menu(rolled):
                belt = position.hands[position.mover].belt
                kept = sum({1 << dice[die.id][1] for die in belt if die.id not in rolled})
                kinds = [die.kind for die in belt if die.id in rolled]
                desk.integers[planner.ROLLED, : len(Kind)] = [kinds.count(kind) for kind in Kind]
                planner.weigh_menu(desk, row, position.mover, kept)
            case Chopsticks(give, take):
                table, desk = self._table.copy(), new_desk(desk.network, len(position.hands))
                swap(table, dice[give][1], *dice[take])
                row = planner.best_row(desk, 0, self._plan(table, desk, BREADTH), position.mover)
        chances: Floats = desk.chances[row].copy()
        return chances


def engine_move(position: Position, move: list[int]) -> Move:
    """One of the planner's moves, made with the first die that shows each face."""

    def die_showing(face: int, seat: int = position.mover) -> int:
        return next(die.id for die in position.hands[seat].belt if die.face is FACES[face])

    if move[SORT] == SWAP:
        return Chopsticks(die_showing(move[GIVE]), die_showing(move[TAKE], move[OPPONENT]))
    if move[SORT] == MENU:
        kept = None if move[FACE] == NOTHING else die_showing(move[FACE])
        return Menu(tuple(die.id for die in position.hands[position.mover].belt if die.id != kept))
    return Pick(die_showing(move[FACE]), wasabi=move[SORT] == PICK)
