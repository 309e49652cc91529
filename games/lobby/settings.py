"""Which settings go together."""

from common.errors import InvalidFields
from games.engine import Rules
from games.snapshot import MIN_RATED_TURN_SECONDS, Setup


def check_setup(setup: Setup) -> None:
    faults = {}
    if setup.rated and setup.rules != Rules():
        faults["rules"] = "A rated match uses the default rules."
    if setup.rated and setup.unlisted:
        faults["unlisted"] = "A rated match is listed."
    if setup.rated and setup.turn_seconds < MIN_RATED_TURN_SECONDS:
        least = MIN_RATED_TURN_SECONDS
        faults["turn_seconds"] = f"A rated match has turns of {least} seconds or more."
    if faults:
        raise InvalidFields(faults)
