import threading
from random import Random

import pytest

from games.bots.expert import Expert
from games.bots.learned import hard_move
from games.engine import Chopsticks, RandomDice, apply, forfeit
from tests.games.bots.positions import ALL_RULES, die_showing, some_positions, table_with


@pytest.fixture(scope="module")
def expert():
    ready = Expert()
    ready.load()
    return ready


def test_it_plays_like_hard_until_it_has_warmed_up(expert):
    cold, position = Expert(), some_positions(2)[3]
    assert not cold.ready
    assert cold.move(position, Random(0)) == hard_move(position)
    for thread in threading.enumerate():
        if thread.name == "warm-up":
            thread.join()
    assert cold.ready


@pytest.mark.parametrize(("seats", "rules"), list(enumerate(ALL_RULES, start=2)))
def test_its_moves_are_legal_and_follow_from_the_seed(expert, seats, rules):
    for position in some_positions(seats, rules, step=29):
        if position.round == 3:
            position = forfeit(position, (position.mover + 1) % seats)
        move = expert.move(position, Random(5))
        apply(position, move, RandomDice(Random(0)))
        assert expert.move(position, Random(5)) == move


def test_it_sees_the_reply_that_would_lose_the_match(expert):
    # The squid and then the third sashimi end 46 to 47. Swapped, they end 43 to 43, on puddings.
    position = table_with(
        {"belt": "squid", "chopsticks": 1, "score": 37, "puddings": 1},
        {"belt": "sashimi", "tray": "sashimi sashimi", "score": 40},
    )
    give, take = die_showing(position, "squid"), die_showing(position, "sashimi", seat=1)
    assert expert.move(position, Random(0)) == Chopsticks(give, take)
