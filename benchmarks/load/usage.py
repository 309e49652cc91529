"""CPU time and memory of processes with all their children, and the spread of repeated figures."""

import statistics
from collections.abc import Iterable, Sequence
from contextlib import suppress

import psutil

from devstack.process import Process


def family(roots: Iterable[Process]) -> list[psutil.Process]:
    parents = [psutil.Process(root.pid) for root in roots]
    return [member for parent in parents for member in (parent, *parent.children(recursive=True))]


def cpu_seconds(roots: Iterable[Process]) -> float:
    total = 0.0
    for member in family(roots):
        with suppress(psutil.NoSuchProcess):
            total += sum(member.cpu_times()[:4])
    return total


def megabytes(roots: Iterable[Process]) -> float:
    """Proportional set size, which counts shared pages once."""
    return float(sum(member.memory_full_info().pss for member in family(roots))) / 2**20


def resident_megabytes(roots: Iterable[Process]) -> float:
    """For following a process over time. Its proportional size shifts with its neighbours."""
    return float(sum(member.memory_info().rss for member in family(roots))) / 2**20


def threads(roots: Iterable[Process]) -> int:
    return sum(member.num_threads() for member in family(roots))


def percentile(values: Sequence[float], percent: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * percent / 100))]


def spread(values: Sequence[float], digits: int = 0) -> str:
    """The median, then the lowest and the highest."""
    low, middle, high = min(values), statistics.median(values), max(values)
    return f"{middle:.{digits}f} ({low:.{digits}f}-{high:.{digits}f})"
