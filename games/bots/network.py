"""The learned estimate of each seat's chance to win, one network for each seat count.

Two hidden layers and a linear term guess the points that each seat has yet to gain. The chances
are a softmax of the totals, which gets steeper as the match runs out.
"""

from functools import cache
from math import exp
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.features import FIRST_SEAT, PER_SEAT, describe, first_rows
from games.bots.table import (
    CELLS,
    POINTS,
    SEATS,
    Table,
    final_merit,
    hand_at,
    is_over,
    seat_in_turn,
)
from games.engine.position import MAX_SEATS

Floats = NDArray[np.floating[Any]]

WEIGHTS = Path(__file__).with_name("weights")
WIDE, NARROW, OUTPUTS = 128, 32, 8
ROWS = 192
# A lost match is still played for points: they weigh this much against the result.
PRIDE = 1e-7


class Network(NamedTuple):
    embedding: Floats
    """A row of WIDE weights for each category of each slot."""
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats
    worth: Floats
    """Points for each category of a seat's slots, the same for every seat."""
    log_slope: Floats
    """The steepness of the softmax at each stage."""


class Desk(NamedTuple):
    """A network and all the room to work with it, so that compiled code allocates nothing."""

    network: Network
    first_rows: Table
    tables: Table
    moves: Table
    chances: Floats
    """For each row of `tables` and `moves`, the chance of each seat."""
    integers: Table
    floats: Floats


def new_desk(network: Network, seats: int) -> Desk:
    return Desk(
        network,
        first_rows(seats),
        tables=np.zeros((ROWS, CELLS), np.int32),
        moves=np.zeros((ROWS, 5), np.int32),
        chances=np.zeros((ROWS, seats)),
        integers=np.zeros((7, FIRST_SEAT + MAX_SEATS * PER_SEAT), np.int32),
        floats=aligned(np.zeros((3, WIDE))),
    )


def aligned(values: Floats) -> Floats:
    """A float32 copy that starts on a cache line, where vector loads are twice as quick."""
    buffer = np.zeros(values.size + 16, np.float32)
    start = -buffer.ctypes.data % 64 // 4
    copy = buffer[start : start + values.size].reshape(values.shape)
    copy[...] = values
    return copy


def weights_file(seats: int, folder: Path = WEIGHTS) -> Path:
    return folder / f"seats-{seats}.npz"


def load(path: Path) -> Network:
    with np.load(path, allow_pickle=False) as arrays:
        return Network(*(aligned(arrays[name]) for name in Network._fields))


def save(network: Network, path: Path) -> None:
    arrays: dict[str, Any] = network._asdict() | {"embedding": network.embedding.astype(np.float16)}
    np.savez_compressed(path, **arrays)


@cache
def shipped(seats: int) -> Network:
    return load(weights_file(seats))


def evaluate(desk: Desk, start: int, stop: int) -> None:
    """Fill in the chances of some of the desk's tables, which must all be at the same turn."""
    if start == stop:
        return
    tables, net = desk.tables[start:stop], desk.network
    if is_over(tables[0]):
        for row in range(start, stop):
            settle(desk.tables[row], desk.chances[row])
        return
    seats = int(tables[0, SEATS])
    # Plain lists are several times quicker than arrays to index one cell at a time.
    described: list[Any] = [[0] * (len(desk.first_rows) - 1) for _ in tables]
    for table, slots in zip(tables.tolist(), described, strict=True):
        describe(table, slots)
    categories = np.array(described)
    wide = np.maximum(net.embedding[categories + desk.first_rows[:-1]].sum(axis=1), 0)
    # Unlike `@`, einsum never wakes BLAS's threads.
    narrow = np.maximum(np.einsum("ri,io->ro", wide, net.hidden) + net.hidden_bias, 0)
    gains = (np.einsum("ri,io->ro", narrow, net.output) + net.output_bias)[:, :seats]
    gains += net.worth[worth_rows(categories, desk.first_rows)].sum(axis=2)
    order = [seat_in_turn(tables[0], turn) for turn in range(seats)]
    totals = gains + tables[:, [hand_at(seat) + POINTS for seat in order]]
    desk.chances[start:stop, order] = softmax(totals * np.exp(net.log_slope[categories[:, :1]]))


def worth_rows(categories: Table, rows: Table) -> Table:
    """Indexes into `Network.worth`, by table, seat and slot."""
    by_seat = categories[:, FIRST_SEAT:].reshape(len(categories), -1, PER_SEAT)
    indexes: Table = by_seat + (rows[FIRST_SEAT : FIRST_SEAT + PER_SEAT] - rows[FIRST_SEAT])
    return indexes


def softmax(logits: Floats) -> Floats:
    odds = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -200))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares


def settle(table: Table, chances: Floats) -> None:
    """The chances once the match is over: the winners share it."""
    best = -np.inf
    for seat in range(len(chances)):
        chances[seat] = final_merit(table, seat)
        best = max(best, chances[seat])
    for seat in range(len(chances)):
        behind = best - chances[seat]
        chances[seat] = PRIDE * exp(-behind / 8) if behind else 1.0
    normalise(chances)


def normalise(chances: Floats) -> None:
    total = 0.0
    for seat in range(len(chances)):
        total += chances[seat]
    for seat in range(len(chances)):
        chances[seat] /= total
