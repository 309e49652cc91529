"""Break the cluster and the embedded server, side by side, as docs/reliability.md describes."""

import logging
import shutil
import signal
import sys
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from threading import Event

from benchmarks.faults import report, targets
from benchmarks.faults.storm import Storm

_PROGRESS_SECONDS = 60


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--only", choices=("cluster", "embedded"))
    parser.add_argument("--faults", type=int, default=1000, help="at least, in both together")
    parser.add_argument("--minutes", type=float, default=60, help="fail if they take longer")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped.
    folder = Path(tempfile.mkdtemp(prefix="sushi-roll-faults-"))
    folder.chmod(0o711)  # PostgreSQL may run as another user.
    _log_to(folder / "faults.log")
    print(f"The logs and databases are in {folder}, and stay there if a check fails.", flush=True)
    forms = {
        "cluster": partial(targets.clustered, folder / "cluster", folder / "postgres"),
        "embedded": partial(targets.embedded, folder / "embedded"),
    }
    with ExitStack() as servers:
        storms = [
            Storm(name, servers.enter_context(form()), options.seed)
            for name, form in forms.items()
            if options.only in (None, name)
        ]
        try:
            _run(storms, options)
        finally:
            print(*report.results(storms), sep="\n", flush=True)
    failures = [f"{storm.name}: {each}" for storm in storms for each in storm.violations]
    if not _complete(storms, options.faults):
        failures.append(f"{options.minutes:g} minutes were too few for the faults")
    if failures:
        sys.exit("\n".join([*failures, f"Violations: {len(failures)}. See {folder}."]))
    shutil.rmtree(folder)
    print("Every check held.")


def _run(storms: Sequence[Storm], options: Namespace) -> None:
    began, interrupted = time.monotonic(), Event()

    def minutes() -> float:
        return (time.monotonic() - began) / 60

    def enough() -> bool:
        stop = interrupted.is_set() or minutes() > options.minutes
        return stop or _complete(storms, options.faults)

    with ThreadPoolExecutor(len(storms)) as pool:
        running = [pool.submit(storm.run, enough) for storm in storms]
        try:
            while wait(running, _PROGRESS_SECONDS).not_done:
                progress = "; ".join(map(report.progress, storms))
                print(f"minute {minutes():.0f}; {progress}", flush=True)
        finally:
            interrupted.set()
    print(f"It took {minutes():.1f} minutes.")
    for future in running:
        future.result()


def _complete(storms: Sequence[Storm], faults: int) -> bool:
    every_kind = all(storm.faults.keys() == storm.target.kinds.keys() for storm in storms)
    return every_kind and sum(storm.faults.total() for storm in storms) >= faults


def _log_to(file: Path) -> None:
    """Every fault goes to the file, and a violation to the terminal too."""
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.ERROR)
    handlers: list[logging.Handler] = [logging.FileHandler(file), terminal]
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", handlers=handlers)


if __name__ == "__main__":
    main()
