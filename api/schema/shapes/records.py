from api.schema.shapes.base import Shape, flag, list_of, moment, text, whole
from api.schema.shapes.events import Event
from api.schema.shapes.matches import Fairness, Settings
from api.schema.shapes.players import PlayerKind
from api.schema.shapes.table import EndReason, Standing


class RecordSeat(Shape):
    """Who held a seat, and whether they stayed."""

    seat = whole()
    player = text("Their name when the record was fetched.")
    player_id = text()
    kind = PlayerKind()
    timeouts = whole("Turns that the clock played.")
    forfeited = flag()
    forfeit_reason = text("As in the `forfeited` event.", null=True)


class SeatingEntry(Shape):
    """An event in which somebody came or went, in short."""

    seq = whole()
    type = text("`joined`, `left`, `declined` or `forfeited`.")
    seat = whole()
    player_id = text()


class Record(Settings):
    """A finished match with all that is needed to verify it. It holds no ratings."""

    format = whole("1. A record stays readable by every later version.")
    id = text()
    invited_ids = list_of(text(), "The players who were invited.")
    seats = list_of(RecordSeat())
    seating = list_of(SeatingEntry())
    fairness = Fairness()
    move_digest = text("The fairness scheme's digest after the last move, in hex.")
    ended_at = moment()
    end_reason = EndReason()
    result = list_of(Standing())
    events = list_of(Event())
