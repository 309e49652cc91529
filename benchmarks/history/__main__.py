import argparse
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psycopg
from rich.console import Console
from rich.table import Table

from benchmarks.history import generate
from benchmarks.history.probes import ADMIN, PASSWORD, Probe, Site
from devstack.servers import Postgres, Redis
from devstack.service import Web, environment, manage, program

SMALL = 10_000
_SWEEPER = """
import sys, time
from games.upkeep import sweep
for _ in sys.stdin:
    started = time.perf_counter()
    sweep.sweep_clocks(), sweep.resend_lost_work()
    print(time.perf_counter() - started, flush=True)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the same calls against two histories.")
    parser.add_argument("--matches", type=int, default=1_000_000, help="the larger history")
    parser.add_argument("--calls", type=int, default=60, help="times to make each call")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(Postgres(shared_buffers="1GB", max_wal_size="8GB"))
        redis = stack.enter_context(Redis(folder))
        small, large = (
            _open_site(stack, folder, postgres, redis, size) for size in (SMALL, options.matches)
        )
        table = Table("p50, ms", f"{SMALL:,} matches", f"{options.matches:,}", "ratio")
        for name in small:
            turns = [(small[name](), large[name]()) for _ in range(options.calls + 10)][10:]
            before, after = (1000 * statistics.median(side) for side in zip(*turns, strict=True))
            table.add_row(name, f"{before:.1f}", f"{after:.1f}", f"{after / before:.2f}")
        Console().print(table)
        sizes = generate.bytes_a_match(postgres.url(f"history{options.matches}"))
        print(f"Bytes a rated three-seat match: {sum(sizes.values()):,.0f}", sizes)


def _open_site(
    stack: ExitStack, folder: Path, postgres: Postgres, redis: Redis, matches: int
) -> dict[str, Probe]:
    name, started = f"history{matches}", time.monotonic()
    with psycopg.connect(postgres.url(), autocommit=True) as database:
        database.execute(f"CREATE DATABASE {name}")
    env = environment(
        DATABASE_URL=postgres.url(name),
        REDIS_URL=redis.url,
        SUSHI_DATA_DIR=str(folder),
        SUSHI_RATE_LIMITS="off",
        DJANGO_SUPERUSER_PASSWORD=PASSWORD,
    )
    manage(env, "migrate").check_returncode()
    manage(env, "createsuperuser", "--no-input", "--username", ADMIN).check_returncode()
    serve = [program("sushi-roll"), "serve", "--workers", "1"]
    site = Site(stack.enter_context(Web(folder / f"{name}.log", env, serve)).url)
    template = site.play_a_match()
    settle = f"from games.history.settlement import settle; settle({template!r})"
    manage(env, "shell", "-c", settle).check_returncode()
    generate.generate(postgres.url(name), template, matches)
    site.fill_the_lobby()
    print(f"Loaded {matches:,} matches in {time.monotonic() - started:.0f} s", flush=True)
    return site.probes(matches) | {"the sweep": _sweeper(stack, env)}


def _sweeper(stack: ExitStack, env: dict[str, str]) -> Probe:
    command = [program("sushi-roll"), "shell", "-v0", "-c", _SWEEPER]
    pipe = subprocess.PIPE
    shell = stack.enter_context(
        subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, text=True)
    )

    def sweep() -> float:
        assert shell.stdin is not None
        assert shell.stdout is not None
        print(file=shell.stdin, flush=True)
        return float(shell.stdout.readline())

    return sweep


if __name__ == "__main__":
    main()
