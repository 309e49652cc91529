import numpy as np
import pytest
from numba import njit

from games.bots import planner
from games.bots.compiled import jit
from games.bots.features import describe, first_rows
from games.bots.network import evaluate, new_desk, shipped
from games.bots.table import is_over, table_of
from tests.games.bots.positions import ALL_RULES, some_positions

compiled_evaluate = njit(jit.helper(lambda desk, start, stop: evaluate(desk, start, stop)))


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_every_category_has_weights_of_its_own_even_for_hoarders(seats):
    """Compiled code checks no bounds."""
    rows, desk = first_rows(seats), new_desk(shipped(seats), seats)
    assert len(desk.network.embedding) == rows[-1]
    slots = np.zeros(len(rows) - 1, int)
    for seed, rules in enumerate(ALL_RULES):
        for position in some_positions(seats, rules, seed):
            hoard = position.hands[0]._replace(menus=30, chopsticks=30, puddings=36, score=200)
            table = table_of(position.with_hand(0, hoard) if seed % 2 else position)
            count = planner.plan(table, desk, 8)
            assert count < planner.OUTCOMES
            if not is_over(after := desk.tables[0]):
                describe(after, slots)
                assert (slots >= 0).all()
                assert (slots < np.diff(rows)).all()


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_the_compiled_network_agrees_with_numpy(seats):
    desk = new_desk(shipped(seats), seats)
    for position in some_positions(seats, step=1):
        count = planner.plan(table_of(position), desk, 4)
        count -= sum(desk.moves[:count, planner.SORT] == planner.MENU)
        expected = desk.chances[:count].copy()
        desk.chances[:] = 0
        compiled_evaluate(desk, 0, 1)
        compiled_evaluate(desk, 1, count)
        assert desk.chances[:count] == pytest.approx(expected, abs=1e-4)
