"""A position as one flat row of integers, and the moves that need no dice.

This is a second copy of the rules, which a test holds to the engine. Like `features` and
`planner`, it keeps to the Python that Numba compiles: the same functions run interpreted for
hints and analysis, and compiled for search and training. Dice are counted by face, not by id.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine import Face, Kind, Position
from games.engine.dice import SIDES
from games.engine.position import DICE_PER_BELT, MAX_SEATS, ROUNDS
from games.engine.scoring import SET_POINTS, WASABI_FACTOR, maki_rolls, nigiri_points, set_points

Table = NDArray[Any]

FACES = tuple(Face)
FACE_COUNT, KIND_COUNT = len(Face), len(Kind)
EGG, SQUID = FACES.index(Face.EGG), FACES.index(Face.SQUID)
MAKI_1, DUMPLING = FACES.index(Face.MAKI_1), FACES.index(Face.DUMPLING)
WASABI_FACE, MENU_FACE = FACES.index(Face.WASABI), FACES.index(Face.MENU)
PUDDING_1 = FACES.index(Face.PUDDING_1)
KIND_OF = np.array([next(i for i, kind in enumerate(Kind) if f in SIDES[kind]) for f in FACES])
SET_GAIN = np.diff(list(SET_POINTS.values()))
BELT_SIZE = np.array([DICE_PER_BELT.get(seats, 0) for seats in range(MAX_SEATS + 1)])

# The head of the row. ROUND counts from 0. LAPS is the laps left in the round, this one included,
# and MOVED the seats that have picked in it. The deal counts as a lap in which all have moved.
SEATS, ROUND, LAPS, RED, MOVED, PUDDING_PENALTY, FORCED_WASABI, HEAD = range(8)
# Then one hand for each seat. SHOWN has a bit for each face on the belt, SETS counts each
# appetizer's unfinished set, and POINTS is the score with all of the tray but its maki.
BELT_FACES = 0
BELT_KINDS = BELT_FACES + FACE_COUNT
SETS = BELT_KINDS + KIND_COUNT
SHOWN, WASABI, MAKI, MENUS, CHOPSTICKS, PUDDINGS, POINTS, HAND = range(SETS + 3, SETS + 11)
CELLS = HEAD + MAX_SEATS * HAND

# Out of reach of any score, so that a forfeited seat has no chance but still plays for points.
FORFEIT_HANDICAP = 400


def table_of(position: Position) -> Table:
    """The row for a position in which somebody is to move."""
    seats = len(position.hands)
    table = np.zeros(CELLS, np.int32)
    table[:HEAD] = (
        seats,
        position.round - 1,
        DICE_PER_BELT[seats] + 1 - position.lap,
        position.red,
        (position.mover - position.red) % seats,
        seats > 2 or position.rules.two_player_pudding_penalty,
        position.rules.forced_wasabi,
    )
    for seat, held in enumerate(position.hands):
        hand = hand_at(seat)
        for die in held.belt:
            put(table, hand, FACES.index(die.face))
        points = held.score + nigiri_points(held.tray)
        for sort, face in enumerate(SET_POINTS):
            count = sum(die.face is face for die in held.tray)
            table[hand + SETS + sort] = count % 3
            points += set_points(face, count)
        table[hand + WASABI] = held.free_wasabi
        table[hand + MAKI] = maki_rolls(held.tray)
        table[hand + PUDDINGS] = held.puddings
        if seat in position.forfeits:
            table[hand + POINTS] = points - FORFEIT_HANDICAP
        else:
            table[hand + POINTS] = points
            table[hand + MENUS] = held.menus
            table[hand + CHOPSTICKS] = held.chopsticks
    return table


def hand_at(seat: int) -> int:
    return HEAD + seat * HAND


def seat_in_turn(table: Table, turn: int) -> int:
    """The seat that is `turn` places after the red belt."""
    seat: int = table[RED] + turn
    return seat if seat < table[SEATS] else seat - table[SEATS]


def mover(table: Table) -> int:
    return seat_in_turn(table, table[MOVED])


def is_over(table: Table) -> bool:
    return bool(table[ROUND] == ROUNDS)


def copy_table(source: Table, target: Table) -> None:
    target[:] = source


def put(table: Table, hand: int, face: int) -> None:
    table[hand + BELT_FACES + face] += 1
    table[hand + BELT_KINDS + KIND_OF[face]] += 1
    table[hand + SHOWN] |= 1 << face


def remove(table: Table, hand: int, face: int) -> None:
    table[hand + BELT_FACES + face] -= 1
    table[hand + BELT_KINDS + KIND_OF[face]] -= 1
    if table[hand + BELT_FACES + face] == 0:
        table[hand + SHOWN] &= ~(1 << face)


def swap(table: Table, give: int, opponent: int, take: int) -> None:
    mine, theirs = hand_at(mover(table)), hand_at(opponent)
    table[mine + CHOPSTICKS] -= 1
    remove(table, mine, give)
    remove(table, theirs, take)
    put(table, mine, take)
    put(table, theirs, give)


def pick(table: Table, face: int, dip: bool) -> None:
    """Pick for the mover, and score the round if that ends it. Belts stay where they are."""
    hand = hand_at(mover(table))
    remove(table, hand, face)
    if face <= SQUID:
        dipped = dip and table[hand + WASABI] > 0
        table[hand + POINTS] += (face - EGG + 1) * (WASABI_FACTOR if dipped else 1)
        table[hand + WASABI] -= 1 if dipped else 0
    elif face < DUMPLING:
        table[hand + MAKI] += face - MAKI_1 + 1
    elif face < WASABI_FACE:
        held = table[hand + SETS + face - DUMPLING]
        table[hand + POINTS] += SET_GAIN[face - DUMPLING, held]
        table[hand + SETS + face - DUMPLING] = (held + 1) % 3
    elif face == WASABI_FACE:
        table[hand + WASABI] += 1
    elif face == MENU_FACE:
        table[hand + MENUS] += 2
    elif face < PUDDING_1:
        table[hand + CHOPSTICKS] += face - MENU_FACE
    else:
        table[hand + PUDDINGS] += face - PUDDING_1 + 1
    table[MOVED] += 1
    if table[MOVED] == table[SEATS] and table[LAPS] == 1:
        end_round(table)


def rivals_maki(table: Table, seat: int) -> tuple[int, int]:
    """The two highest different counts of maki rolls among the other seats."""
    most = second = 0
    for other in range(table[SEATS]):
        rolls = table[HEAD + other * HAND + MAKI] if other != seat else 0
        second = second if rolls == most else max(second, min(rolls, most))
        most = max(most, rolls)
    return most, second


def end_round(table: Table) -> None:
    seats = table[SEATS]
    for seat in range(seats):
        most, second = rivals_maki(table, seat)
        rolls = table[hand_at(seat) + MAKI]
        if rolls > 0 and rolls >= second:
            table[hand_at(seat) + POINTS] += 6 if rolls >= most else 3
    for seat in range(seats):
        for cell in (SETS, SETS + 1, SETS + 2, WASABI, MAKI):
            table[hand_at(seat) + cell] = 0
    table[ROUND] += 1
    table[LAPS] = BELT_SIZE[seats] + 1
    # The deal passes the red belt on like any lap, which only a table of three wants.
    if seats != 3:
        table[RED] = seat_in_turn(table, seats - 1)


def final_merit(table: Table, seat: int) -> float:
    """A seat's final score, with its puddings as a fraction to break ties."""
    hand = hand_at(seat)
    puddings = most = fewest = table[hand + PUDDINGS]
    for other in range(table[SEATS]):
        most = max(most, table[hand_at(other) + PUDDINGS])
        fewest = min(fewest, table[hand_at(other) + PUDDINGS])
    score = table[hand + POINTS] + (table[hand + MENUS] + table[hand + CHOPSTICKS]) // 2
    if most > fewest and puddings == most:
        score += 6
    if most > fewest and puddings == fewest and table[PUDDING_PENALTY]:
        score -= 6
    return float(score + puddings / 64)
