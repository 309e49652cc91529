"""Finding whatever is due in the database, so that no lost message loses any work."""

from datetime import timedelta

from common import outbox
from common.database import clock
from games.history import settlement
from games.matches import bot_turns, clocks, house
from games.notices import time_low
from games.study import analysis, evaluations
from games.tournaments import upkeep as tournaments
from players.delivery import pending

# How long a message may take before it counts as lost.
_GRACE = timedelta(seconds=2)


def sweep_clocks() -> None:
    outbox.wake_if_due()
    clocks.enforce_due()


def resend_lost_work() -> None:
    # A turn from the future is overdue too: the clock has been set back since.
    now = clock.now()
    overdue = house.turns_due().exclude(bot_turn_since__range=(now - _GRACE, now))
    for creator_id, slow in overdue.values_list("creator_id", "slow").distinct():
        bot_turns.request(creator_id, slow=slow)
    settlement.adopt_unsettled()
    tournaments.resend_lost_work(now - _GRACE)
    analysis.send_next_slice()
    pending.wake_if_due()
    evaluations.send_next_slice()
    time_low.warn_due()
