"""A storm's figures, as it goes and at its end."""

from collections.abc import Iterator, Sequence

from benchmarks.faults.storm import Storm


def progress(storm: Storm) -> str:
    return (
        f"{storm.name}: {storm.faults.total()} faults, {len(storm.matches)} matches,"
        f" {_moves(storm)} moves, {storm.club.finished} tournaments, {_notices(storm)} notices,"
        f" {storm.receiver.answers[204]} deliveries, {len(storm.violations)} violations"
    )


def results(storms: Sequence[Storm]) -> Iterator[str]:
    """A Markdown table, with a column for each storm."""
    columns = [_figures(storm) for storm in storms]
    yield _row("", *(storm.name.capitalize() for storm in storms))
    yield _row(*["---"] * (len(storms) + 1))
    for label in columns[0]:
        yield _row(label, *(column[label] for column in columns))
    for kind in dict.fromkeys(kind for storm in storms for kind in storm.target.kinds):
        counts = (f"{s.faults[kind]}" if kind in s.target.kinds else "" for s in storms)
        yield _row(f"Fault: {kind}", *counts)


def _figures(storm: Storm) -> dict[str, str]:
    setbacks, answers = storm.client.setbacks, storm.receiver.answers
    messages = {each.message_id for some in storm.receiver.arrivals.values() for each in some}
    counts = {
        "Faults": storm.faults.total(),
        "Violations": len(storm.violations),
        "Matches": len(storm.matches),
        "Tournaments": storm.club.finished,
        "People's moves acknowledged": _moves(storm),
        "Events streamed": sum(len(played.heard) for played in storm.matches),
        "Notices streamed": _notices(storm),
        "Notices delivered to webhooks": len(messages),
        "Deliveries refused on purpose": answers[503],
        "Deliveries that came again": answers[204] - len(messages),
        "Turns of the idle table that ran out": storm.time_outs,
        "Requests retried after no answer": setbacks["no answer"],
        "Requests retried after a 503": setbacks["503"],
        "Streams cut, or not opened": setbacks["stream cut"],
    }
    figures = {label: f"{number:,}" for label, number in counts.items()}
    return figures | {"Slowest recovery of moves": f"{storm.slowest_recovery:.1f} s"}


def _moves(storm: Storm) -> int:
    return sum(len(played.acknowledged) for played in storm.matches)


def _notices(storm: Storm) -> int:
    return sum(map(len, storm.heard.values()))


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
