"""Moves a second, beside boardgame.io and pgbench on the same PostgreSQL: `make bench`."""

import argparse
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

import psycopg
import uvloop
from rich.console import Console
from rich.table import Table as RichTable

from benchmarks.load import tables, usage
from benchmarks.load.http import Connection
from benchmarks.peer import Peer
from benchmarks.pgbench import Pgbench
from devstack.process import Process
from devstack.servers import Postgres
from devstack.service import Cluster, Web, compose_command

MATCHES = 16
CROWD = 10 * MATCHES
OURS, PEER = "sushi-roll", "boardgame.io"
GUARDED, CROWDED = "limits on, watched", f"{CROWD} clients"
COLUMNS = {
    "moves/s": 0,
    "p50 ms": 1,
    "p99 ms": 1,
    "server CPU ms/move": 2,
    "database CPU ms/move": 2,
    "client CPU ms/move": 2,
    "SQL/move": 1,
    "server MB": 0,
}
_STATEMENTS = "SELECT sum(calls) FROM pg_stat_statements WHERE query !~* '^(BEGIN|START|COMMIT)'"


@dataclass
class Side:
    tables: Sequence[tables.Table]
    matches_each: int
    servers: Sequence[Process]
    figures: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def run(self, postgres: Postgres) -> None:
        before = self._counters(postgres)
        tally = uvloop.run(tables.play_tables(self.tables, self.matches_each))
        moves = len(tally.latencies)
        spent = [(b - a) / moves for a, b in zip(before, self._counters(postgres), strict=True)]
        latencies = [1000 * usage.percentile(tally.latencies, percent) for percent in (50, 99)]
        row = [moves / tally.seconds, *latencies, *spent, usage.megabytes(self.servers)]
        for column, value in zip(COLUMNS, row, strict=True):
            self.figures[column].append(value)

    def _counters(self, postgres: Postgres) -> list[float]:
        with psycopg.connect(postgres.url()) as database:
            statements = float(database.execute(_STATEMENTS).fetchall()[0][0])
        cpu = usage.cpu_seconds(self.servers), usage.cpu_seconds([postgres]), time.process_time()
        return [*(1000 * seconds for seconds in cpu), statements]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10, help="turns for each side")
    runs = parser.parse_args().runs
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = Postgres(shared_preload_libraries="pg_stat_statements")
        cluster = Cluster(
            folder, processes_per_web=None, postgres=postgres, SUSHI_RATE_LIMITS="off"
        )
        stack.enter_context(cluster)
        sides, pgbench = _set_up(stack, folder, cluster)
        limit = []
        for run in range(runs + 1):
            print(f"Run {run} of {runs}" if run else "Warming up", flush=True)
            for side in sides.values():
                side.run(postgres)
                if not run:
                    side.figures.clear()
            limit.append(pgbench.moves_a_second(2))
    _report(sides, limit[1:])


def _set_up(stack: ExitStack, folder: Path, cluster: Cluster) -> tuple[dict[str, Side], Pgbench]:
    with psycopg.connect(cluster.postgres.url(), autocommit=True) as database:
        database.execute("CREATE EXTENSION pg_stat_statements")
        database.execute("CREATE DATABASE peer")
    peer = stack.enter_context(Peer(folder, cluster.postgres.url("peer")))
    limits_on = cluster.env | {"SUSHI_RATE_LIMITS": "on"}
    guarded = stack.enter_context(Web(folder / "guarded.log", limits_on, compose_command("web")))
    [web], rest = cluster.webs, [*cluster.workers, cluster.beat, cluster.redis]
    crowd = uvloop.run(tables.sign_up(web.port, CROWD * tables.SEATS))
    tokens = crowd[: MATCHES * tables.SEATS]
    sides = {
        OURS: Side(tables.tables(web.port, tokens), 3, [web, *rest]),
        PEER: Side([peer.play_match] * MATCHES, 2, [peer]),
        GUARDED: Side(tables.tables(guarded.port, tokens, watched=True), 3, [guarded, *rest]),
        CROWDED: Side(tables.tables(web.port, crowd), 1, [web, *rest]),
    }
    match_ids = uvloop.run(_start_matches(web.port, tokens[: tables.SEATS]))
    return sides, Pgbench(folder, cluster.postgres.url(), tokens[0], match_ids)


async def _start_matches(port: int, tokens: Sequence[str]) -> list[str]:
    connection = await Connection.open(port)
    match_ids = [(await tables.seat(connection, tokens))["id"] for _ in range(MATCHES)]
    connection.close()
    return match_ids


def _report(sides: dict[str, Side], limit: list[float]) -> None:
    table = RichTable("median (range)", *sides, "pgbench")
    for column, digits in COLUMNS.items():
        cells = [usage.spread(side.figures[column], digits) for side in sides.values()]
        table.add_row(column, *cells, usage.spread(limit) if column == "moves/s" else "")
    Console(width=130).print(table)
    for top, bottom in ((OURS, PEER), (GUARDED, OURS), (CROWDED, OURS)):
        pairs = zip(sides[top].figures["moves/s"], sides[bottom].figures["moves/s"], strict=True)
        print(f"{top} / {bottom}: {usage.spread([a / b for a, b in pairs], 2)} times the moves")
    ours = statistics.median(sides[OURS].figures["moves/s"])
    print(f"{OURS} / pgbench: {ours / statistics.median(limit):.2f}")


if __name__ == "__main__":
    main()
