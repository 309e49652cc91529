"""Loaded by each Python that runs on a `devstack.clock.Clock`.

libfaketime 0.9.10 shifts the monotonic deadline that `time.sleep` gives to `clock_nanosleep`, even
when told to leave that clock alone, and the call fails with EINVAL. `select` takes a duration.
"""

import select
import time


def _sleep(seconds: float, /) -> None:
    select.select([], [], [], seconds)


time.sleep = _sleep  # type: ignore[assignment]
