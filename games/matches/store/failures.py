"""Setting aside a match that keeps failing, so that it holds up no other."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Now

from common.database import timeouts
from common.errors import Refusal
from games.errors import MatchDamaged
from games.models import Failure, Match

logger = logging.getLogger(__name__)

ATTEMPTS = 3


def set_aside() -> QuerySet[Failure]:
    return Failure.objects.filter(set_aside_at__isnull=False)


def not_set_aside() -> Q:
    """A filter for matches."""
    return ~Q(Exists(set_aside().filter(match=OuterRef("pk"))))


@contextmanager
def isolated(match_id: str) -> Iterator[None]:
    """Work on one match. If it is locked, or the work fails for a cause of its own, go on."""
    try:
        yield
    except timeouts.UNAVAILABLE as error:
        if not timeouts.is_contention(error):
            raise
    except Exception as error:
        if isinstance(error, Refusal) and not isinstance(error, MatchDamaged):
            raise
        for match_pk in Match.objects.filter(public_id=match_id).values_list("pk", flat=True):
            note(match_pk, error)


def note(match_pk: int, error: Exception) -> None:
    """Count a failure. Only the first is logged. Damage sets the match aside at once."""
    damaged = isinstance(error, MatchDamaged)
    # The kind of error only: its text could quote the seed.
    cause = type(error.__cause__ or error).__name__
    failure, first = Failure.objects.get_or_create(
        match_id=match_pk, defaults={"cause": f"Damaged ({cause})" if damaged else cause}
    )
    if first:
        logger.error("Match %s has failed", failure.match, exc_info=error)
    if failure.set_aside_at is None:
        giving_up = damaged or failure.count + 1 >= ATTEMPTS
        Failure.objects.filter(pk=match_pk, set_aside_at=None).update(
            count=F("count") + 1, set_aside_at=Now() if giving_up else None
        )
