"""A child process that can be started, stopped, killed and frozen, with all its children."""

import atexit
import os
import random
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self, TypeVar

T = TypeVar("T")

_PORTS = range(20_000, 32_768)


class MissingProgram(Exception):
    pass


def free_port() -> int:
    """A port that stays free while its server starts or is down, until this process ends.

    The system gives out none of these by itself, and other callers find its UDP twin taken.
    """
    for port in random.SystemRandom().sample(_PORTS, 100):
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind(("127.0.0.1", port))
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            claim.close()
        else:
            atexit.register(claim.close)
            return port
    raise OSError(f"Found no free port from {_PORTS[0]} to {_PORTS[-1]}")


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition: Callable[[], T | None], seconds: float = 30, what: str = "") -> T:
    """Poll until `condition` gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what or condition}")
        time.sleep(0.05)
    return value


class Process:
    stop_signal = signal.SIGTERM
    user: str | None = None

    def __init__(
        self,
        command: Sequence[str | Path],
        log: Path,
        env: Mapping[str, str] | None = None,
        cwd: Path | None = None,
    ) -> None:
        self.command = [str(word) for word in command]
        self.log = log
        self.env = env
        self.cwd = cwd or log.parent
        self.clean_up: Callable[[int], None] | None = None
        """Called with its process id each time that it has ended."""
        self._child: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        try:
            return self.start().wait_ready()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def pid(self) -> int:
        assert self._child is not None
        return self._child.pid

    @property
    def running(self) -> bool:
        return self._child is not None and self._child.poll() is None

    def is_ready(self) -> bool:
        return True

    def start(self) -> Self:
        with self.log.open("ab") as log:
            self._child = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=self.env,
                cwd=self.cwd,
                user=self.user,
                start_new_session=True,
            )
        return self

    def wait_ready(self) -> Self:
        wait_for(lambda: not self.running or self.is_ready(), 90, " ".join(self.command))
        if not self.running:
            raise RuntimeError(f"{self.command[0]} stopped:\n{self.log.read_text()[-3000:]}")
        return self

    def stop(self, stop_signal: int | None = None) -> int | None:
        """Ask it to stop, kill what is left, and return its exit status."""
        if self._child is None:
            return None
        self.thaw()
        self._child.send_signal(stop_signal or self.stop_signal)
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(15)
        return self.kill()

    def kill(self) -> int | None:
        if self._child is None:
            return None
        self._signal_all(signal.SIGKILL)
        status = self._child.wait()
        if self.clean_up:
            self.clean_up(self.pid)
        self._child = None
        return status

    def freeze(self) -> None:
        self._signal_all(signal.SIGSTOP)

    def thaw(self) -> None:
        self._signal_all(signal.SIGCONT)

    def _signal_all(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, number)
