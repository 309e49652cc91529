"""Finding whatever is due in the database, so that no lost message loses any work."""

from datetime import timedelta

from common.database import clock
from games.messaging import bot_turns, jobs
from games.models import Match
from games.services import analysis, clocks, house
from games.store import failures

BATCH = 200
# How long a message may take before it counts as lost.
_GRACE = timedelta(seconds=2)


def sweep_clocks() -> None:
    clocks.enforce_due()


def resend_lost_work() -> None:
    # Work from the future is overdue too: the clock has been set back since.
    now = clock.now()
    recent = (now - _GRACE, now)
    overdue = house.turns_due().exclude(bot_turn_since__range=recent)
    for creator_id, slow in overdue.values_list("creator_id", "slow").distinct():
        bot_turns.request(creator_id, slow=slow)
    unsettled = Match.objects.filter(failures.not_set_aside(), settle_since__isnull=False)
    oldest = unsettled.exclude(settle_since__range=recent).order_by("settle_since")
    for match_id in oldest.values_list("public_id", flat=True)[:BATCH]:
        jobs.enqueue("games.settle_match", match_id)
    analysis.send_next_slice()
