"""Carrying out the holds that views attach to their answers."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import orjson
from django.http.response import HttpResponseBase

from api.gateway.exchange import Exchange
from api.gateway.threads import DjangoThreads
from api.live import sse
from api.live.holds import EventsHold, StreamHold, TurnHold, TurnsHold, hold_of
from api.live.hub import Hub
from api.live.news import News
from api.live.watcher import Watcher
from api.serializers.paging import next_url
from games.public import public_match
from games.services import presence

HEARTBEAT_SECONDS = 10


async def stream(exchange: Exchange, hub: Hub, hold: StreamHold) -> None:
    """Continue a stream whose opening has been sent, until its match or its welcome ends."""
    loop = asyncio.get_running_loop()
    watcher = Watcher(hold.caller, hold.match_id, hold.seq, patient=True)
    waiting = hold.waits_in_it
    with _watching(exchange, hub, watcher):
        while not watcher.closed:
            if not await watcher.wait(loop.time() + HEARTBEAT_SECONDS) and not watcher.closed:
                await exchange.write(sse.HEARTBEAT)
                if waiting and hold.caller:
                    await hub.read(presence.note_stream, hold.match_id, hold.caller.id)
            for seq, news in watcher.take():
                await exchange.write(news.frames_after(seq))
                waiting = news.match.expires_at is not None
                if news.match.status.over:
                    watcher.close()
    await exchange.write(b"", last=True)


async def poll_match(exchange: Exchange, hub: Hub, hold: EventsHold | TurnHold) -> bytes | None:
    """The body that ends the wait, or None if the view should simply be asked again."""
    until = asyncio.get_running_loop().time() + hold.seconds
    watcher = Watcher(hold.caller, hold.match_id, hold.seq)
    with _watching(exchange, hub, watcher):
        while await watcher.wait(until):
            inbox = watcher.take()
            if inbox and isinstance(hold, EventsHold):
                return _events_page(hold, inbox[0][1])
            if inbox and hold.caller:
                match = inbox[-1][1].match
                seat = match.seat_of(hold.caller.id)
                if seat is None:
                    return None
                if match.to_move == seat or match.status.over:
                    return orjson.dumps(public_match(match, seat))
    return None


async def poll_turns(
    exchange: Exchange, hub: Hub, threads: DjangoThreads, hold: TurnsHold
) -> HttpResponseBase:
    until = asyncio.get_running_loop().time() + hold.seconds
    watcher = Watcher(hold.caller)
    patient = True
    with _watching(exchange, hub, watcher):
        while True:
            # Asked again at once, because a turn may have come before we were watching.
            response = await threads.answer(exchange)
            if not patient or hold_of(response) is None:
                return response
            patient = await watcher.wait(until)


@contextmanager
def _watching(exchange: Exchange, hub: Hub, watcher: Watcher) -> Iterator[None]:
    listening = asyncio.create_task(exchange.disconnected())
    listening.add_done_callback(lambda _: watcher.close())
    try:
        with hub.watching(watcher):
            yield
    finally:
        listening.cancel()


def _events_page(hold: EventsHold, news: News) -> bytes:
    events = news.events_after(hold.seq)
    more = len(events) > hold.limit
    following = next_url(hold.url, events[hold.limit - 1]["seq"]) if more else None
    return orjson.dumps({"results": events[: hold.limit], "next": following})
