"""Who the house bots are. Cheap to import: the bots themselves are in `house`."""

from typing import NamedTuple


class HouseBot(NamedTuple):
    name: str
    description: str
    ratings: dict[int, float]
    """Fixed Elo by seat count, measured against `easy` at 1000."""
    accuracy: float
    """Mean accuracy in analysed two-seat matches, from 0 to 100."""
    slow: bool = False
    """Whether its turns belong on the `thinking` queue."""


def _ratings(*by_seat_count: float) -> dict[int, float]:
    return dict(enumerate(by_seat_count, start=2))


HOUSE_BOTS = {
    bot.name: bot
    for bot in (
        HouseBot("random", "Plays any legal move.", _ratings(420, 420, 340, 390), 41),
        HouseBot(
            "easy", "Takes whatever scores most right now.", _ratings(1000, 1000, 1000, 1000), 65
        ),
        HouseBot(
            "medium", "Sees the plan, and slips now and then.", _ratings(1660, 1240, 1230, 1190), 84
        ),
        HouseBot(
            "hard", "Plays for the best chance to win.", _ratings(2180, 1620, 1460, 1300), 100
        ),
        HouseBot(
            "expert",
            "Looks ahead at your replies and the next rolls.",
            _ratings(2250, 1650, 1490, 1330),
            99,
            slow=True,
        ),
    )
}
