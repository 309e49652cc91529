"""A wall clock for chosen processes, by libfaketime. The machine's own clock is never touched."""

import os
from collections.abc import Mapping
from pathlib import Path

from devstack.process import MissingProgram, Process

_SITE = Path(__file__).with_name("faketime_site")


class Clock:
    """Starts out right. The monotonic clock stays true, as it does when a real clock steps."""

    def __init__(self, file: Path, *processes: Process) -> None:
        """The processes follow it from their next start."""
        self._file = file
        self._offset = 0
        self.step(0)
        for process in processes:
            process.env = self._environment(process.env or os.environ)
            process.clean_up = _remove_shared_memory

    def step(self, seconds: int) -> None:
        self._offset += seconds
        draft = self._file.with_suffix(".draft")  # The file is read at every look at the clock.
        draft.write_text(f"{self._offset:+}\n")
        draft.replace(self._file)

    def _environment(self, env: Mapping[str, str]) -> dict[str, str]:
        library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
        if library is None:
            raise MissingProgram("libfaketime is not installed: apt install faketime")
        return {
            **env,
            "LD_PRELOAD": f"{library} {env.get('LD_PRELOAD', '')}".strip(),
            "PYTHONPATH": os.pathsep.join(filter(None, [str(_SITE), env.get("PYTHONPATH")])),
            "FAKETIME_TIMESTAMP_FILE": str(self._file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            # With that "fix", a timed wait returns at once, so threads spin for the GIL.
            "FAKETIME_FORCE_MONOTONIC_FIX": "0",
            "NO_FAKE_STAT": "1",
        }


def _remove_shared_memory(pid: int) -> None:
    """A killed process leaves it, and libfaketime would fail in the next one with that id."""
    for name in (f"faketime_shm_{pid}", f"sem.faketime_sem_{pid}"):
        Path("/dev/shm", name).unlink(missing_ok=True)
