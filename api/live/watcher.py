"""One waiting request's mailbox."""

import asyncio

from api.auth import Caller
from api.live.news import News


class Watcher:
    """Watches the match `match_id`, or with None the caller's turns in every match."""

    __slots__ = ("_bell", "caller", "closed", "inbox", "match_id", "patient", "seq")

    def __init__(
        self,
        caller: Caller | None,
        match_id: str | None = None,
        seq: int = 0,
        *,
        patient: bool = False,
    ) -> None:
        self.caller = caller
        self.match_id = match_id
        self.seq = seq
        """How far the news in the inbox, and before it, reaches."""
        self.patient = patient
        """Whether its news may wait a moment in a rush. A long poll's would hold up a match."""
        self.inbox: list[tuple[int, News]] = []
        self.closed = False
        self._bell = asyncio.Event()

    def deliver(self, news: News) -> None:
        self.inbox.append((self.seq, news))
        self.seq = news.match.seq
        self.ring()

    def ring(self) -> None:
        self._bell.set()

    def close(self) -> None:
        self.closed = True
        self.ring()

    def take(self) -> list[tuple[int, News]]:
        """Empty the inbox. Each entry is news, with the seq that was known before it."""
        inbox, self.inbox = self.inbox, []
        return inbox

    async def wait(self, until: float) -> bool:
        """Sleep until rung or until that loop time. False if the time came, or it is closed."""
        loop = asyncio.get_running_loop()
        timer = loop.call_at(until, self.ring)
        try:
            await self._bell.wait()
        finally:
            timer.cancel()
        self._bell.clear()
        return not self.closed and (bool(self.inbox) or loop.time() < until - 0.002)
