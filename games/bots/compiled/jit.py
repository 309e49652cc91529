"""Teaches Numba the interpreted `table`, `features` and `planner`, and how to evaluate quickly."""

import inspect
from collections.abc import Callable
from math import exp
from typing import Any, TypeVar

import numpy as np
from numba.extending import overload, register_jitable

from games.bots import features, network, planner, table
from games.bots.compiled.vectors import exchange_rows, hidden_layer, output_layer
from games.bots.features import FIRST_SEAT, PER_SEAT, describe
from games.bots.network import NARROW, WIDE, Desk, normalise, settle
from games.bots.table import CELLS, POINTS, SEATS, Table, hand_at, is_over, seat_in_turn

Function = TypeVar("Function", bound=Callable[..., Any])

# Without Numba's runtime nothing can be allocated, and no array's references are counted.
LEAN: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
SLOTS, CURRENT, ADDED, DROPPED = range(4)


def helper(function: Function) -> Function:
    """Let compiled code call `function`."""
    register_jitable(**LEAN)(function)
    return function


def inlined(function: Function) -> Function:
    register_jitable(forceinline=True, **LEAN)(function)
    return function


def _compile_as(original: Callable[..., Any]) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        overload(original, jit_options=LEAN, strict=False)(lambda *_: function)
        return function

    return register


@_compile_as(table.copy_table)
def _copy_table(source: Table, target: Table) -> None:
    for cell in range(CELLS):
        target[cell] = source[cell]


@_compile_as(network.evaluate)
def _evaluate(desk: Desk, start: int, stop: int) -> None:
    """A turn's options differ in few slots, so the first layer is updated from one to the next."""
    net, firsts, slots = desk.network, desk.first_rows, desk.integers[SLOTS]
    current, added, dropped = desk.integers[CURRENT], desk.integers[ADDED], desk.integers[DROPPED]
    total, wide, narrow = desk.floats[0], desk.floats[1], desk.floats[2]
    if start == 0:
        for slot in range(len(current)):
            current[slot] = 0
        for unit in range(WIDE):
            total[unit] = 0
    for row in range(start, stop):
        after = desk.tables[row]
        if is_over(after):
            settle(after, desk.chances[row])
            continue
        describe(after, slots)
        changes = np.uintp(0)
        for slot in range(len(firsts) - 1):
            new, old = slots[slot] + firsts[slot], current[slot]
            added[changes], dropped[changes], current[slot] = new, old, new
            changes += np.uintp(new != old)
        exchange_rows(total, net.embedding, added, dropped, changes)
        for unit in range(WIDE):
            wide[unit] = max(total[unit], np.float32(0))
        hidden_layer(narrow, wide, net.hidden, net.hidden_bias)
        for unit in range(NARROW):
            narrow[unit] = max(narrow[unit], np.float32(0))
        output_layer(wide, narrow, net.output, net.output_bias)
        _to_chances(desk, row, wide)


@inlined
def _to_chances(desk: Desk, row: int, gains: network.Floats) -> None:
    net, after, chances = desk.network, desk.tables[row], desk.chances[row]
    slots, firsts = desk.integers[SLOTS], desk.first_rows
    best = -np.inf
    for turn in range(after[SEATS]):
        seat, gain = seat_in_turn(after, turn), gains[turn]
        for slot in range(FIRST_SEAT, FIRST_SEAT + PER_SEAT):
            category = slots[np.uintp(slot + turn * PER_SEAT)]
            gain += net.worth[np.uintp(category + firsts[slot] - firsts[FIRST_SEAT])]
        chances[seat] = gain + after[hand_at(seat) + POINTS]
        best = max(best, chances[seat])
    slope = exp(net.log_slope[slots[0]])
    for seat in range(after[SEATS]):
        chances[seat] = exp(max(slope * (chances[seat] - best), -200))
    normalise(chances)


_LARGE = {planner.plan, planner.add_picks, planner.add_swaps, planner.add_menus, table.end_round}
_LARGE |= {planner.weigh_menu, features.describe, settle}
_function: Any
for _module in (table, features, network, planner):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        _replaced = _function in (table.copy_table, network.evaluate)
        if _function.__module__ == _module.__name__ and not _replaced:
            (helper if _function in _LARGE else inlined)(_function)
