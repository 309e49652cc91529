"""Keeping the web processes running, and replacing them with newly installed code.

The supervisor holds the code that its children share, so to reload it must run `serve` again. It
does that in place, keeping its process id, its socket and its children.
"""

import gc
import logging
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import NamedTuple, Self

import uvicorn
from django.urls import get_resolver

from config.environment import fail
from config.host import own_core
from config.server.children import Child

logger = logging.getLogger(__name__)

_CHECK_SECONDS = 0.1
_PATIENCE_SECONDS = 60
"""How long the code may take to load, and a process to start, to show a pulse or to stop."""
# Counted in checks, so that time for which the whole host stood still is held against nobody.
_PATIENCE = round(_PATIENCE_SECONDS / _CHECK_SECONDS)
_HANDOVER_VARIABLE = "_SUSHI_HANDOVER"
_STOPS = {signal.SIGINT, signal.SIGTERM}
_IGNORED = {signal.SIGQUIT, signal.SIGUSR1, signal.SIGUSR2}
_SIGNALS = _STOPS | _IGNORED | {signal.SIGHUP, signal.SIGTTIN, signal.SIGTTOU}


class Handover(NamedTuple):
    """What one run of `serve` passes to the next."""

    listener: socket.socket
    children: Sequence[int]
    """With none, the run is a trial: it only shows that the code loads."""

    @classmethod
    def received(cls) -> Self | None:
        numbers = [int(word) for word in os.environ.pop(_HANDOVER_VARIABLE, "").split()]
        return cls(socket.socket(fileno=numbers[0]), numbers[1:]) if numbers else None

    def environment(self) -> dict[str, str]:
        numbers = (self.listener.fileno(), *self.children)
        return {**os.environ, _HANDOVER_VARIABLE: " ".join(map(str, numbers))}


def preload(config: uvicorn.Config) -> None:
    """Load all that the children will share."""
    config.load()
    config.get_loop_factory()
    get_resolver().reverse_dict  # noqa: B018 - imports every view, and compiles every route
    gc.freeze()  # A collection writes to each object that it visits, which would copy its page.


class Supervisor:
    def __init__(
        self, config: uvicorn.Config, listener: socket.socket, inherited: Sequence[int]
    ) -> None:
        self._config, self._listener = config, listener
        self._children = [Child(pid) for pid in inherited]
        self._received: set[int] = set()

    def run(self) -> None:
        """Until it is told to stop. `preload` comes first."""
        for number in _SIGNALS:
            signal.signal(number, lambda received, _: self._received.add(received))
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _SIGNALS)
        try:
            if self._children:
                self._replace_all()
            else:
                self._children = [self._fork(place) for place in range(self._config.workers)]
            while not self._stopping:
                self._obey_signals()
                self._replace_the_dead()
                time.sleep(_CHECK_SECONDS)
        finally:
            _stop(*self._children)

    @property
    def _stopping(self) -> bool:
        return bool(self._received & _STOPS)

    def _fork(self, place: int) -> Child:
        return Child.fork(self._config, self._listener, own_core(place, self._config.workers))

    def _obey_signals(self) -> None:
        for number in self._received - _STOPS:
            self._received.remove(number)
            if number == signal.SIGHUP:
                self._reload()
            elif number == signal.SIGTTIN:
                self._children.append(self._fork(len(self._children)))
            elif number == signal.SIGTTOU and len(self._children) > 1:
                _stop(self._children.pop())

    def _replace_the_dead(self) -> None:
        for place, child in enumerate(self._children):
            _watch(child)
            if child.status is None or self._stopping:
                continue
            if child.status > 0 and not child.has_served:
                fail("a web process could not start.")  # Nor could the next.
            logger.warning("Web process %d ended with %d; replacing it.", child.pid, child.status)
            self._children[place] = self._fork(place)

    def _reload(self) -> None:
        command = [sys.executable, *sys.orig_argv[1:]]
        try:
            subprocess.run(
                command,
                env=Handover(self._listener, ()).environment(),
                pass_fds=[self._listener.fileno()],
                timeout=_PATIENCE_SECONDS,
                check=True,
            )
            self._replace_the_dead()
            self._listener.set_inheritable(True)
            handover = Handover(self._listener, [child.pid for child in self._children])
            signal.pthread_sigmask(signal.SIG_BLOCK, _SIGNALS)  # They wait for the next run.
            if not self._stopping:
                os.execve(command[0], command, handover.environment())
        except (OSError, subprocess.SubprocessError) as error:
            logger.error("The code did not load, so the old processes stay: %s", error)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _SIGNALS)

    def _replace_all(self) -> None:
        for place, old in enumerate(self._children):
            if self._stopping:
                return
            new = self._fork(place)
            while not new.has_served and new.status is None:
                time.sleep(_CHECK_SECONDS)
                _watch(new)
            if not new.has_served:
                logger.error("A new process did not start, so the old ones stay.")
                return
            self._children[place] = new
            _stop(old)


def _watch(child: Child) -> None:
    child.check()
    if child.missed_pulses > _PATIENCE:
        child.send(signal.SIGKILL)


def _stop(*children: Child) -> None:
    for child in children:
        child.send(signal.SIGTERM)
    checks = 0
    while running := [child for child in children if child.status is None]:
        time.sleep(_CHECK_SECONDS)
        checks += 1
        for child in running:
            child.check()
            if checks > _PATIENCE:
                child.send(signal.SIGKILL)
