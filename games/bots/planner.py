"""The mover's options, each valued by the network at the end of the turn that it leads to.

Options are rows of the desk. A swap is valued together with the pick that follows it, and a menu
exactly, as the mean over all rolls of the best thing to do next.
"""

import numpy as np

from games.bots.network import ROWS, Desk, evaluate, normalise
from games.bots.table import (
    BELT_KINDS,
    CHOPSTICKS,
    FACE_COUNT,
    FACES,
    FORCED_WASABI,
    KIND_COUNT,
    KIND_OF,
    LAPS,
    MENUS,
    SEATS,
    SHOWN,
    SQUID,
    WASABI,
    Table,
    copy_table,
    hand_at,
    mover,
    pick,
    swap,
)
from games.engine.dice import SIDES

# Sorts of option, and the columns of `Desk.moves`. FACE is the face picked, or that a menu keeps.
PICK, PICK_UNDIPPED, SWAP, MENU = range(4)
SORT, FACE, GIVE, OPPONENT, TAKE = range(5)
NOTHING = -1
# Past the options: the picks that a menu could lead to, and working rows.
OUTCOMES = ROWS - 24
PRICE, FALLBACK, SPARE = range(ROWS - 3, ROWS)
# Rows of `Desk.integers`; the first four belong to the compiled `evaluate`.
RANKING, ROLLED, SIDES_LEFT = range(4, 7)

SIDES_SHOWING = np.array([sum(sides.count(face) for sides in SIDES.values()) for face in FACES])
ALL_AMONG = (np.arange(7)[:, None] / 6) ** np.arange(9)
"""[sides, dice]: the chance that so many dice all land on one of so many sides."""


def plan(table: Table, desk: Desk, breadth: int) -> int:
    """List and value the options, and return their number.

    Every die that chopsticks could take is tried, and the best `breadth` with every die to give.
    """
    hand = hand_at(mover(table))
    count = add_picks(table, desk, 0, table[hand + SHOWN], False)
    evaluate(desk, 0, count)
    picks = count
    if table[hand + CHOPSTICKS]:
        count = add_swaps(table, desk, picks, breadth)
    if table[hand + MENUS]:
        count = add_menus(table, desk, picks, count)
    return count


def best_row(desk: Desk, start: int, stop: int, seat: int) -> int:
    best = start
    for row in range(start + 1, stop):
        if desk.chances[row, seat] > desk.chances[best, seat]:
            best = row
    return best


def rank(desk: Desk, start: int, stop: int, seat: int) -> None:
    """Put these rows in RANKING, best first, and NOTHING after them."""
    ranking = desk.integers[RANKING]
    for row in range(start, stop):
        place = row - start
        while place and desk.chances[ranking[place - 1], seat] < desk.chances[row, seat]:
            ranking[place] = ranking[place - 1]
            place -= 1
        ranking[place] = row
    ranking[stop - start] = NOTHING


def add_picks(table: Table, desk: Desk, row: int, faces: int, after_menu: bool) -> int:
    hand = hand_at(mover(table))
    may_refuse = table[hand + WASABI] > 0 and table[LAPS] > 1 and not table[FORCED_WASABI]
    for face in range(FACE_COUNT):
        if faces >> face & 1:
            for sort in range(PICK, SWAP if may_refuse and face < SQUID else PICK_UNDIPPED):
                after = desk.tables[row]
                copy_table(table, after)
                if after_menu:
                    after[hand + MENUS] -= 1
                    after[hand + SHOWN] = 0
                pick(after, face, sort == PICK)
                desk.moves[row, SORT], desk.moves[row, FACE] = sort, face
                row += 1
    return row


def add_swaps(table: Table, desk: Desk, picks: int, breadth: int) -> int:
    seat = mover(table)
    rank(desk, 0, picks, seat)
    ranking = desk.integers[RANKING]
    favourite, worst = desk.moves[ranking[0], FACE], desk.moves[ranking[picks - 1], FACE]
    row = picks
    for opponent in range(table[SEATS]):
        for take in range(FACE_COUNT):
            if opponent != seat and table[hand_at(opponent) + SHOWN] >> take & 1:
                row = add_swap(table, desk, row, worst, opponent, take, take)
                if favourite != take:
                    row = add_swap(table, desk, row, worst, opponent, take, favourite)
    evaluate(desk, picks, row)
    rank(desk, picks, row, seat)
    tried = row
    for place in range(min(breadth, tried - picks)):
        move = desk.moves[ranking[place]]
        for give in range(FACE_COUNT):
            if give != worst and table[hand_at(seat) + SHOWN] >> give & 1:
                row = add_swap(table, desk, row, give, move[OPPONENT], move[TAKE], move[FACE])
    evaluate(desk, tried, row)
    return row


def add_swap(
    table: Table, desk: Desk, row: int, give: int, opponent: int, take: int, face: int
) -> int:
    """Add the swap and the pick of `face`, unless it changes nothing or gives that face away."""
    if give == take:
        return row
    after, move = desk.tables[row], desk.moves[row]
    copy_table(table, after)
    swap(after, give, opponent, take)
    if not after[hand_at(mover(table)) + SHOWN] >> face & 1:
        return row
    pick(after, face, True)
    move[SORT], move[FACE], move[GIVE] = SWAP, face, give
    move[OPPONENT], move[TAKE] = opponent, take
    return row + 1


def add_menus(table: Table, desk: Desk, picks: int, row: int) -> int:
    """Only the best face gets picked, so a menu need keep one die at most."""
    seat = mover(table)
    hand, rolled = hand_at(seat), desk.integers[ROLLED]
    weigh_outcomes(table, desk)
    price_menu(desk, seat, table[hand + MENUS] > 1)
    for kind in range(KIND_COUNT):
        rolled[kind] = table[hand + BELT_KINDS + kind]
    # After a poor roll the player can still swap, or spend another menu.
    desk.chances[FALLBACK, seat] = -1
    if row > picks:
        fall_back_on(desk, best_row(desk, picks, row, seat), seat)
    for _ in range(min(table[hand + MENUS], 3) - 1):
        weigh_menu(desk, row, seat, 0)
        fall_back_on(desk, row, seat)
    for keep in range(NOTHING, FACE_COUNT):
        if keep == NOTHING:
            weigh_menu(desk, row, seat, 0)
        elif table[LAPS] > 1 and table[hand + SHOWN] >> keep & 1:
            rolled[KIND_OF[keep]] -= 1
            weigh_menu(desk, row, seat, 1 << keep)
            rolled[KIND_OF[keep]] += 1
        else:
            continue
        desk.moves[row, SORT], desk.moves[row, FACE] = MENU, keep
        row += 1
    return row


def weigh_outcomes(table: Table, desk: Desk) -> None:
    """Value and rank the pick of every face that a menu could bring."""
    seat = mover(table)
    hand, faces = hand_at(seat), 0
    for face in range(FACE_COUNT):
        if table[hand + BELT_KINDS + KIND_OF[face]]:
            faces |= 1 << face
    stop = add_picks(table, desk, OUTCOMES, faces, True)
    evaluate(desk, OUTCOMES, stop)
    rank(desk, OUTCOMES, stop, seat)


def price_menu(desk: Desk, seat: int, has_another: bool) -> None:
    """Put in PRICE how one menu fewer scales each seat's odds, going by the best outcome."""
    chances, outcome = desk.chances, desk.integers[RANKING, 0]
    copy_table(desk.tables[outcome], desk.tables[SPARE])
    desk.tables[SPARE, hand_at(seat) + MENUS] += -1 if has_another else 1
    evaluate(desk, SPARE, SPARE + 1)
    fewer, more = (SPARE, outcome) if has_another else (outcome, SPARE)
    # A token that seemed worse than none would make every further menu look better still.
    if chances[fewer, seat] > chances[more, seat]:
        fewer = more
    for each in range(chances.shape[1]):
        chances[PRICE, each] = chances[fewer, each] / chances[more, each]


def fall_back_on(desk: Desk, row: int, seat: int) -> None:
    """Make `row`, less the price of a menu, the FALLBACK if it is the better one."""
    chances = desk.chances
    for each in range(chances.shape[1]):
        chances[SPARE, each] = chances[row, each] * chances[PRICE, each]
    normalise(chances[SPARE])
    if chances[SPARE, seat] > chances[FALLBACK, seat]:
        for each in range(chances.shape[1]):
            chances[FALLBACK, each] = chances[SPARE, each]


def weigh_menu(desk: Desk, row: int, seat: int, kept: int) -> None:
    """Value in `row` the menu that keeps the faces in `kept` and rolls the kinds in ROLLED."""
    chances, rolled, sides_left = desk.chances, desk.integers[ROLLED], desk.integers[SIDES_LEFT]
    for kind in range(KIND_COUNT):
        sides_left[kind] = 6
    for each in range(chances.shape[1]):
        chances[row, each] = 0
    # Go down the faces from the best, with the chance that none so far has come up.
    missed, seen, place = 1.0, 0, 0
    while missed > 0:
        outcome, still_missed = desk.integers[RANKING, place], 0.0
        place += 1
        face = desk.moves[outcome, FACE]
        if chances[outcome, seat] < chances[FALLBACK, seat]:
            outcome = FALLBACK
        elif seen >> face & 1:
            continue
        elif not kept >> face & 1:
            seen |= 1 << face
            sides_left[KIND_OF[face]] -= SIDES_SHOWING[face]
            still_missed = 1.0
            for kind in range(KIND_COUNT):
                still_missed *= ALL_AMONG[sides_left[kind], rolled[kind]]
        for each in range(chances.shape[1]):
            chances[row, each] += (missed - still_missed) * chances[outcome, each]
        missed = still_missed
