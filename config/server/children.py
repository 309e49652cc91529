"""One web process. It is forked once the application is loaded, and shares those pages."""

import logging
import mmap
import os
import signal
import socket
from contextlib import suppress
from typing import NoReturn, Self

import uvicorn

logger = logging.getLogger(__name__)


class Child:
    """The supervisor's hold on a web process."""

    def __init__(self, pid: int, pulse: mmap.mmap | None = None) -> None:
        """One that was forked before a reload has no `pulse`, and is never taken for hung."""
        self.pid = pid
        self.missed_pulses = 0
        self.has_served = pulse is None
        self.status: int | None = None
        """Its exit status, or minus the signal that ended it."""
        self._pulse = pulse

    @classmethod
    def fork(cls, config: uvicorn.Config, listener: socket.socket, core: int | None) -> Self:
        pulse = mmap.mmap(-1, 1)
        server = _Server(config, pulse)
        # Until the child has its own handler, the supervisor's would swallow the signal.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
        try:
            pid = os.fork() or _serve(server, listener, core)
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
        return cls(pid, pulse)

    def check(self) -> None:
        """Learn whether it has ended, and whether its event loop has run since the last check."""
        if self.status is None:
            pid, status = os.waitpid(self.pid, os.WNOHANG)
            self.status = os.waitstatus_to_exitcode(status) if pid else None
        if self._pulse is None:
            return
        if self._pulse[0]:
            self._pulse[0], self.missed_pulses, self.has_served = 0, 0, True
        else:
            self.missed_pulses += 1

    def send(self, number: signal.Signals) -> None:
        if self.status is None:
            os.kill(self.pid, number)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, pulse: mmap.mmap) -> None:
        super().__init__(config)
        self._pulse, self._supervisor = pulse, os.getpid()

    async def on_tick(self, counter: int) -> bool:
        self._pulse[0] = 1
        if os.getppid() != self._supervisor:
            # `serve` was killed, and staying would keep its port from the next one.
            signal.raise_signal(signal.SIGTERM)
        return await super().on_tick(counter)


def _serve(server: _Server, listener: socket.socket, core: int | None) -> NoReturn:
    """Never returns: the stack above it is the supervisor's, and so are the exit handlers."""
    status = 1
    try:
        # Uvicorn raises the signal again once it has stopped, and this is the handler by then.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
        if core is not None:
            with suppress(OSError):  # A sandbox may forbid it.
                os.sched_setaffinity(0, {core})
        server.run([listener])
        status = 0 if server.started else 1
    except KeyboardInterrupt:
        status = 0
    except Exception:
        logger.exception("A web process failed.")
    finally:
        os._exit(status)
