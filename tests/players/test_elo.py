import pytest

from players.elo import Placing, rating_change


@pytest.mark.parametrize(
    ("mine", "opponents", "rated_matches", "change"),
    [
        ((1500, 1), [(1500, 2)], 0, 20),
        ((1500, 1), [(1500, 2)], 19, 20),
        ((1500, 1), [(1500, 2)], 20, 10),
        ((1500, 1), [(1500, 1)], 0, 0),
        ((1500, 1), [(1900, 2)], 0, 400 / 11),
        ((1900, 2), [(1500, 1)], 50, -200 / 11),
        ((1500, 2), [(1500, 1), (1500, 3)], 0, 0),
        ((1500, 1), [(1500, 1), (1500, 3), (1100, 4), (1500, 5)], 0, 10 + 10 / 11),
    ],
)
def test_rating_change(mine, opponents, rated_matches, change):
    others = [Placing(*opponent) for opponent in opponents]
    assert rating_change(Placing(*mine), others, rated_matches) == pytest.approx(change)
