"""What it costs to record an outage, and to sweep after it, with few and many matches in play."""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from statistics import median

import psycopg

from benchmarks.faults.client import Client
from benchmarks.faults.outages import Pair
from benchmarks.history.generate import copy_rows
from devstack.servers import Postgres, Redis
from devstack.service import Web, environment, manage, program

FEW = 10
OUTAGES = 12
# The outages add up to more than a turn, so every clock would run out if they counted.
TURN_SECONDS = 10

_MATCHES = """INSERT INTO games_match ({columns}) SELECT {values}
FROM games_match t, generate_series(2, %(matches)s) n"""
_MATCH_VALUES = {"id": "t.id + n", "public_id": "left(md5(n::text), 16)"}
_SEATS = """INSERT INTO games_seat ({columns}) SELECT {values}
FROM games_seat t, generate_series(2, %(matches)s) n"""
_SEAT_VALUES = {"id": "DEFAULT", "match_id": "t.match_id + n"}

# With no web process up, each pause is an outage, which the next heartbeat records.
_TIMER = f"""
import json, time, timeit
from games.services import clocks, sweep
for _ in range({OUTAGES}):
    time.sleep(1.5)
    print(json.dumps([timeit.timeit(step, number=1) for step in (clocks.beat, sweep.sweep_clocks)]))
"""


def measure(folder: Path, postgres: Postgres, redis: Redis, matches: int) -> list[float]:
    """The median seconds of the heartbeat after an outage, and of the sweep after that."""
    url = postgres.url(f"playing{matches}")
    with psycopg.connect(postgres.url(), autocommit=True) as database:
        database.execute(f"CREATE DATABASE playing{matches}")
    env = environment(DATABASE_URL=url, REDIS_URL=redis.url, SECRET_KEY="k" * 50)
    manage(env, "migrate").check_returncode()
    with Web(folder / "web.log", env, [program("sushi-roll"), "serve", "--workers", "1"]) as web:
        Pair(Client([web.port]), turn_seconds=TURN_SECONDS)
    with psycopg.connect(url, autocommit=True) as database:
        copy_rows(database, "games_match", _MATCHES, _MATCH_VALUES, {"matches": matches})
        copy_rows(database, "games_seat", _SEATS, _SEAT_VALUES, {"matches": matches})
        database.execute("VACUUM ANALYZE")
        database.execute("CHECKPOINT")
        timed = manage(env, "shell", "-v0", "-c", _TIMER)
        untouched = database.execute("SELECT count(*) FROM games_match WHERE ply = 0").fetchall()
    if timed.returncode or untouched != [(matches,)]:
        sys.exit(f"With {matches:,} matches, a clock ran out or a step failed.\n{timed.stderr}")
    # The first pays for the connection.
    rounds = [json.loads(line) for line in timed.stdout.splitlines() if line.startswith("[")][1:]
    return [median(step) for step in zip(*rounds, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.outage", description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000, help="the larger number in play")
    many = parser.parse_args().matches
    if many <= FEW:
        parser.error(f"--matches must be over {FEW}")
    with tempfile.TemporaryDirectory() as name, Postgres() as postgres, Redis(Path(name)) as redis:
        small, large = (measure(Path(name), postgres, redis, size) for size in (FEW, many))
    for step, before, after in zip(("recording it", "the next sweep"), small, large, strict=True):
        print(
            f"{step}: {1000 * before:.1f} ms with {FEW} matches in play,"
            f" {1000 * after:.1f} ms with {many:,}; ratio {after / before:.2f}"
        )


if __name__ == "__main__":
    main()
