"""Telling players what has happened. Notices go through the outbox, so each is stored once."""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime
from functools import partial
from typing import Any, TypedDict

from django.db import transaction
from django.db.models import F

from common import locks, outbox, wakeups
from common.database import clock
from common.models import OutboxEntry
from players.inbox import texts
from players.models import Inbox, Notice, Player

NOTICES_TOPIC = "notices"

Receiver = Callable[[Sequence[Notice]], None]
_receivers: list[Receiver] = []


class NoticeJson(TypedDict):
    seq: int
    type: str
    at: str
    text: str
    player_id: str
    match: str | None
    tournament: str | None


def send(
    player_ids: Iterable[int],
    kind: str,
    *,
    match: str | None = "",
    tournament: str | None = "",
    **details: Any,
) -> None:
    """Tell players once the current transaction commits. players.inbox.texts lists the details."""
    if player_ids := list(player_ids):
        outbox.add([entry(player_ids, kind, match=match, tournament=tournament, **details)])


def entry(
    player_ids: Iterable[int],
    kind: str,
    *,
    match: str | None = "",
    tournament: str | None = "",
    **details: Any,
) -> OutboxEntry:
    """What `send` adds. Notices of one match, or else of one tournament, keep their order."""
    recipients = sorted(set(player_ids))
    key = match or tournament or f"player {min(recipients, default=0)}"
    details = {
        name: value.isoformat() if isinstance(value, datetime) else value
        for name, value in details.items()
    }
    return _storing.entry(
        key, recipients, Notice.Type(kind).value, match or "", tournament or "", details
    )


def on_stored(function: Receiver) -> Receiver:
    """Register a function to be given new notices, in the transaction that stores them."""
    _receivers.append(function)
    return function


def as_json(notices: Iterable[Notice]) -> list[NoticeJson]:
    """In two queries at most, however many there are."""
    notices = list(notices)
    return [
        {
            "seq": notice.seq,
            "type": notice.type,
            "at": notice.at.isoformat().replace("+00:00", "Z"),
            "text": text,
            "player_id": str(notice.player_id),
            "match": notice.match or None,
            "tournament": notice.tournament or None,
        }
        for notice, text in zip(notices, texts.texts_of(notices), strict=True)
    ]


def lock_inboxes(player_ids: Collection[int]) -> list[Inbox]:
    """Held to the commit, so a player's notices become visible in the order of their numbers."""
    ordered = sorted(player_ids)
    for player_id in ordered:
        locks.note_taking(locks.Lock.INBOX_ROW, player_id)
    Inbox.objects.bulk_create([Inbox(player_id=pk) for pk in ordered], ignore_conflicts=True)
    return list(Inbox.objects.filter(pk__in=ordered).order_by("pk").select_for_update())


def store(
    player_ids: Collection[int], kind: str, match: str, tournament: str, details: dict[str, Any]
) -> None:
    """For outbox handlers only. House bots and deleted players are passed over."""
    inboxes = lock_inboxes(player_ids)
    # Asked under the lock, which the deletion of an account takes too.
    readers = Player.objects.filter(pk__in=player_ids, is_active=True)
    reader_ids = set(readers.exclude(kind=Player.Kind.HOUSE).values_list("pk", flat=True))
    if not reader_ids:
        return
    shared = {"type": kind, "match": match, "tournament": tournament, "details": details}
    now = clock.now()
    notices = Notice.objects.bulk_create(
        Notice(player_id=inbox.pk, seq=inbox.last_seq + 1, at=now, **shared)
        for inbox in inboxes
        if inbox.pk in reader_ids
    )
    Inbox.objects.filter(pk__in=reader_ids).update(last_seq=F("last_seq") + 1)
    for receive in _receivers:
        receive(notices)
    transaction.on_commit(partial(_announce, reader_ids), robust=True)


_storing = outbox.handler("inbox.store")(store)


def _announce(player_ids: Iterable[int]) -> None:
    for player_id in player_ids:
        wakeups.publish(NOTICES_TOPIC, player_id)
