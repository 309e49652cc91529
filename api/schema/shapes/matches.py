from api.schema.shapes.base import Shape, flag, list_of, moment, number, text, whole, words
from api.schema.shapes.players import PlayerKind
from api.schema.shapes.table import Belt, EndReason, Round, Rules, Standing, Tokens, TrayDie
from games import snapshot

MatchStatus = words("MatchStatus", snapshot.Status, "`finished` and `aborted` are final.")
RatingStatus = words(
    "RatingStatus",
    snapshot.RatingStatus,
    "A rated match is `pending` until a worker has `applied` it, or it is `voided`.",
)


class Settings(Shape):
    seat_count = whole("2 to 5.")
    rated = flag()
    rules = Rules()
    turn_seconds = whole("The time for a whole turn, tokens included.")
    unlisted = flag("Hidden from lists, and open to whoever has the id.")


class SeatSummary(Shape):
    """Who is in a seat. While it is open, the fields about its player are null."""

    seat = whole("From 0, clockwise.")
    player = text("A username.", null=True)
    player_id = text(null=True)
    kind = PlayerKind(allow_null=True)
    rating = number(null=True)
    held_for = text("The invited player whom this seat waits for.", null=True)
    forfeited = flag()


class Seat(SeatSummary, Tokens):
    """A seat, with all that lies in front of it."""

    belt = Belt()
    tray = list_of(TrayDie(), "In the order picked.")
    score = whole("Banked points: scored rounds, and the final total once finished.")


class LegalSwaps(Shape):
    """Any die of `give` can be swapped for any die of `take`."""

    give = list_of(whole())
    take = list_of(whole())


class Legal(Shape):
    """Die ids for the seat to move. A list is empty where that move is impossible."""

    pick = list_of(whole(), "Pick one of these, which ends the turn.")
    menu = list_of(whole(), "Re-roll one or more of these.")
    chopsticks = LegalSwaps()


class Result(Standing):
    """How one seat finished, and what that did to its rating."""

    rating_change = number("Null unless `rating_status` is `applied`.", null=True)


class Fairness(Shape):
    """Every draw and roll follows from the seed and the moves."""

    scheme = text("Names the construction.")
    commitment = text("The SHA-256 of the seed, in hex. It is there from the start.")
    seed = text("In hex, once the match is over.", null=True)


class MatchSummary(Settings):
    """A match without its table."""

    id = text()
    status = MatchStatus()
    end_reason = EndReason(allow_null=True)
    rating_status = RatingStatus()
    invite = list_of(text(), "The usernames of those invited, less any who declined or left.")
    creator_id = text("The player who may add house bots.", null=True)
    created_at = moment()
    expires_at = moment("When it is aborted, if it is still waiting then.", null=True)
    ended_at = moment(null=True)
    rematch = text("The id of its rematch.", null=True)
    rematch_of = text("The id of the match that this is a rematch of.", null=True)
    ply = whole("The number of moves made. Copy it into your move.")
    to_move = whole("A seat, or null unless playing.", null=True)
    you = whole("Your seat, or null.", null=True)
    deadline = moment("When the turn times out. Null for house bots, or unless playing.", null=True)
    seats = list_of(SeatSummary())
    result = list_of(Result(), "By seat, once finished.", null=True)


class Match(MatchSummary):
    """A match, with the whole table."""

    seq = whole("The number of the last event.")
    round = whole("1 to 3.")
    lap = whole("From 1 in each round.")
    seats = list_of(Seat())
    legal = Legal(allow_null=True, help_text="Null unless playing.")
    rounds = list_of(Round(), "The rounds scored so far.")
    fairness = Fairness()
