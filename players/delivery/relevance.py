"""Leaving out what is no longer true, so that nobody is called to a turn that they have played."""

from collections.abc import Callable, Collection, Sequence

from players.models import Notice

Judge = Callable[[Sequence[Notice]], Collection[Notice]]
_judges: list[Judge] = []


def finds_outdated(function: Judge) -> Judge:
    """Register a function that picks the outdated ones from notices of one player."""
    _judges.append(function)
    return function


def still_true(notices: Sequence[Notice]) -> list[Notice]:
    outdated = {notice for judge in _judges for notice in judge(notices)}
    return [notice for notice in notices if notice not in outdated]
