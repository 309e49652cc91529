from api.schema.shapes.base import Shape, flag, list_of, moment, number, text, whole, words
from players import models

PlayerKind = words(
    "PlayerKind",
    models.Player.Kind.values,
    "`bot` is somebody's program, and `house` is one of the server's own.",
)
RatingEntryKind = words(
    "RatingEntryKind", models.RatingEntry.Kind.values, "`void` takes back a `result`."
)


class Player(Shape):
    """A player's public profile."""

    id = text("Permanent, while a name can change.")
    username = text()
    kind = PlayerKind()
    rating = number("Elo, from 1500 and not rounded.")
    rated_matches = whole()
    provisional = flag("True for the first 20 rated matches.")
    rank = whole("On the leaderboard; null without a rated match. Ties share one.", null=True)
    finished_share = number("Of matches played, the share without a forfeit.", null=True)
    suspended = flag()
    created_at = moment()


class RatingEntry(Shape):
    """One change to a rating."""

    match = text("The match's id.")
    kind = RatingEntryKind()
    before = number()
    after = number()
    change = number()
    at = moment()


class MeanPoints(Shape):
    """Where the points of a completed match come from, on average."""

    nigiri = number()
    maki = number()
    dumpling = number()
    tempura = number()
    sashimi = number()
    puddings = number()
    tokens = number()


class _Totals(Shape):
    matches = whole("Finished matches, rated or not.")
    wins = whole("First places, shared ones too.")
    completed = whole("Matches played to the last die. Only these count for scores.")
    mean_score = number(null=True)
    best_score = whole(null=True)
    mean_points = MeanPoints()


class SeatCountStatistics(_Totals):
    """A player's record at one size of table."""

    seat_count = whole()


class HeadToHead(Shape):
    """How often a player placed above, level with and below an opponent, in listed matches."""

    opponent = text()
    matches = whole()
    wins = whole()
    draws = whole()
    losses = whole()


class Statistics(_Totals):
    """A player's record."""

    by_seat_count = list_of(SeatCountStatistics())
    versus = HeadToHead(allow_null=True, help_text="Null unless you ask with `versus`.")


class HouseBotRating(Shape):
    """A house bot's fixed rating at one size of table."""

    seat_count = whole()
    rating = number()


class HouseBot(Shape):
    """One of the server's own players."""

    name = text("What to put in `bots`.")
    description = text()
    ratings = list_of(HouseBotRating())
