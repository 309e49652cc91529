"""Deleting notices: always a player's oldest, so that the rest have no gap."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef

from players.inbox.notices import lock_inboxes
from players.models import Inbox, Notice

LIFETIME = timedelta(days=30)
_AT_ONCE = 500


def expire(now: datetime) -> None:
    old = Notice.objects.filter(at__lte=now - LIFETIME).order_by("at")
    while oldest := list(old.values_list("player", "seq")[:_AT_ONCE]):
        _delete_up_to(dict(sorted(oldest)))


@transaction.atomic
def forget(player_id: int) -> None:
    """Call it last in the transaction that deletes the account."""
    lock_inboxes([player_id])
    Notice.objects.filter(player=player_id).delete()
    Inbox.objects.filter(pk=player_id).update(expired_seq=F("last_seq"))


@transaction.atomic
def _delete_up_to(seqs: dict[int, int]) -> None:
    lock_inboxes(seqs)
    inboxes = list(Inbox.objects.filter(pk__in=seqs))
    for inbox in inboxes:
        inbox.expired_seq = max(inbox.expired_seq, seqs[inbox.pk])
    Inbox.objects.bulk_update(inboxes, ["expired_seq"])
    # A notice stored while its guest was being cleaned up has no inbox, and must go too.
    kept = Inbox.objects.filter(pk=OuterRef("player"), expired_seq__lt=OuterRef("seq"))
    Notice.objects.filter(~Exists(kept), player__in=seqs).delete()
