"""The expert: it searches once its compiled code is loaded, and plays like `hard` until then.

A first compile holds the interpreter for many seconds, so a child process does it and leaves the
result in Numba's cache. That child is this module, run as a program.
"""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from random import Random

from games.bots.learned import hard_move
from games.engine import Move, Position

if sys.platform != "win32":
    import fcntl

KERNELS = "games.bots.compiled.kernels"

logger = logging.getLogger(__name__)


class Expert:
    def __init__(self) -> None:
        self._search: Callable[[Position, Random], Move] | None = None
        self._warming_in: int | None = None

    @property
    def ready(self) -> bool:
        return self._search is not None

    def move(self, position: Position, random: Random) -> Move:
        if self._search is None:
            self.warm_up()
            return hard_move(position)
        return self._search(position, random)

    def load(self) -> None:
        """Get ready here and now, however long it takes."""
        self._search = import_module(KERNELS).searched_move

    def warm_up(self) -> None:
        """Get ready in the background, once in each process."""
        if not self.ready and self._warming_in != os.getpid():
            self._warming_in = os.getpid()
            threading.Thread(target=self._compile_and_load, name="warm-up", daemon=True).start()

    def _compile_and_load(self) -> None:
        try:
            _compile_in_child()
            self.load()
        except Exception:
            logger.exception("The expert's search could not be compiled: it will play like hard.")


def _compile_in_child() -> None:
    with subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as child:
        child.wait()


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _fill_cache() -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with Path(__file__).open() as lock:
        if sys.platform != "win32":
            os.nice(10)
            # Workers start together. One compiles, and the others then find it cached.
            fcntl.flock(lock, fcntl.LOCK_EX)
        import_module(KERNELS)


if __name__ == "__main__":
    _fill_cache()
