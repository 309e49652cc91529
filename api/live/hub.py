"""Hands each change of a match to everybody who waits for it in this process."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from django.db import DatabaseError, InterfaceError, close_old_connections

from api.auth import still_valid
from api.live.news import read_news
from api.live.watcher import Watcher
from common.supervision import supervise
from games import selectors
from games.errors import MatchDamaged
from games.messaging import wakeups
from games.store import failures
from games.store.connection import drop_if_hung_up

logger = logging.getLogger(__name__)
T = TypeVar("T")

# Wake-ups can be lost, and tokens revoked, so the database is also asked this often.
CHECK_SECONDS = 1.0
# The first change after a quiet spell is read at once. Changes in a rush share one read.
_GATHER_SECONDS_EACH = 0.01
_MOST_GATHER_SECONDS = 0.05


class Hub:
    def __init__(self) -> None:
        self._by_match: defaultdict[str, set[Watcher]] = defaultdict(set)
        self._by_player: defaultdict[int, set[Watcher]] = defaultdict(set)
        self._changed: set[str] = set()
        self._unchecked: set[str] = set()
        self._work = asyncio.Event()
        self._hurry = asyncio.Event()
        self._closing = False
        # A thread of its own, so that a queue of requests does not hold up the news.
        self._reader = ThreadPoolExecutor(1, "hub")

    @contextmanager
    def watching(self, watcher: Watcher) -> Iterator[None]:
        groups: Any = self._by_match if watcher.match_id else self._by_player
        key = watcher.match_id or (watcher.caller and watcher.caller.id)
        groups[key].add(watcher)
        if self._closing:
            watcher.close()
        if watcher.match_id:
            # Its wake-up may have come between the view's read and now.
            self._unchecked.add(watcher.match_id)
            self._work_for([watcher])
        try:
            yield
        finally:
            groups[key].remove(watcher)
            if not groups[key]:
                del groups[key]

    def close(self) -> None:
        """Let every watcher go, as the process is stopping."""
        self._closing = True
        for watcher in self._watchers():
            watcher.close()

    async def run(self) -> None:
        await supervise(self._listen, self._deliver, self._check)

    async def read(self, query: Callable[..., T], *args: Any) -> T | None:
        """Run a query off the event loop. On failure the next check makes up for it."""
        return await asyncio.get_running_loop().run_in_executor(self._reader, _attempt, query, args)

    async def _listen(self) -> None:
        await wakeups.listen(self._wake)

    def _wake(self, wakeup: wakeups.Wakeup) -> None:
        if watchers := self._by_match.get(wakeup.match_id):
            self._changed.add(wakeup.match_id)
            self._work_for(watchers)
        for watcher in self._by_player.get(wakeup.mover_id, ()):
            watcher.ring()

    def _work_for(self, watchers: Iterable[Watcher]) -> None:
        self._work.set()
        if not all(watcher.patient for watcher in watchers):
            self._hurry.set()

    async def _deliver(self) -> None:
        while True:
            await self._work.wait()
            self._work.clear()
            self._hurry.clear()
            changed, unchecked = self._changed, self._unchecked - self._changed
            self._changed, self._unchecked = set(), set()
            if unchecked:
                latest = await self.read(selectors.latest_seqs, unchecked) or {}
                changed |= {
                    m for m, seq in self._known(unchecked).items() if latest.get(m, 0) > seq
                }
            if known := self._known(changed):
                for news in await self.read(read_news, known) or ():
                    for watcher in self._by_match.get(news.match.id, ()):
                        # One that came during the read, further behind, gets its own next time.
                        if known[news.match.id] <= watcher.seq < news.match.seq:
                            watcher.deliver(news)
                pause = min(_GATHER_SECONDS_EACH * len(known), _MOST_GATHER_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout(pause):
                        await self._hurry.wait()

    async def _check(self) -> None:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            if self._by_match:
                self._unchecked.update(self._by_match)
                self._work.set()
            if self._by_player:
                due = await self.read(selectors.with_a_turn_due, list(self._by_player))
                for player_id in due or ():
                    self._wake(wakeups.Wakeup("", player_id))
            await self._drop_revoked()

    async def _drop_revoked(self) -> None:
        signed_in = [(w, w.caller.token_digest) for w in self._watchers() if w.caller]
        digests = {digest for _, digest in signed_in}
        if digests and (valid := await self.read(still_valid, digests)) is not None:
            for watcher, digest in signed_in:
                if digest not in valid:
                    watcher.close()

    def _known(self, match_ids: set[str]) -> dict[str, int]:
        """For each match that is still watched, the seq that all of its watchers have."""
        watched = match_ids & self._by_match.keys()
        return {match_id: min(w.seq for w in self._by_match[match_id]) for match_id in watched}

    def _watchers(self) -> list[Watcher]:
        groups = (*self._by_match.values(), *self._by_player.values())
        return [watcher for group in groups for watcher in group]


def _attempt(query: Callable[..., T], args: tuple[Any, ...]) -> T | None:
    try:
        drop_if_hung_up()
        return query(*args)
    except (DatabaseError, InterfaceError) as error:
        logger.warning("Cannot read for the watchers: %s", error)
        close_old_connections()
    except MatchDamaged as damage:
        _attempt(failures.note, (damage.match_pk, damage))
    except Exception:
        logger.exception("Cannot read for the watchers")
    return None
