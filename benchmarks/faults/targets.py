"""The two forms of the service, each set up so that it can be broken, with its faults."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.faults import database, faults
from benchmarks.faults.client import Client
from benchmarks.faults.clocks import TURN_SECONDS
from benchmarks.faults.faults import Fault
from devstack import service
from devstack.clock import Clock
from devstack.process import Process
from devstack.relay import Relay
from devstack.servers import Postgres

_LOOPBACK = "127.0.0.1"


class Kind(NamedTuple):
    inflict: Fault
    involves: set[str]
    """The servers that it strikes or needs. Faults at the same time have none in common."""
    threatens_clocks: bool = False
    """It could keep a move out, so it has to outlast a turn to prove anything."""
    weight: int = 1
    """How often it comes in a round."""


class Target(NamedTuple):
    ports: Sequence[int]
    env: Mapping[str, str]
    processes: Sequence[Process]
    kinds: Mapping[str, Kind]
    query: Callable[[str], list[str]]
    """The one column that some SQL selects."""
    damaged: set[str]
    """The matches that have been damaged on purpose."""


@contextmanager
def clustered(folder: Path, postgres_folder: Path | None = None) -> Iterator[Target]:
    """Two web hosts and a host for the workers, which reach PostgreSQL through a relay."""
    postgres = Postgres(postgres_folder, max_connections="40")  # Fewer are used up sooner.
    relay = Relay(folder, postgres.port)
    url = postgres.url().replace(f":{postgres.port}/", f":{relay.port}/")
    cluster = service.Cluster(
        folder, webs=2, postgres=postgres, DATABASE_URL=url, SUSHI_WEBHOOK_NETWORKS=_LOOPBACK
    )
    ports = [web.port for web in cluster.webs]
    clocks = {
        "a web host": Clock(folder / "web-clock", cluster.webs[0]),
        "the workers": Clock(folder / "worker-clock", *cluster.workers, cluster.beat),
    }
    on_postgres: dict[str, Fault] = {
        "crash PostgreSQL": partial(faults.down, postgres, postgres.crash),
        "freeze PostgreSQL": partial(faults.frozen, postgres),
        "make PostgreSQL read-only": partial(database.read_only, postgres),
        "use up the connections": partial(database.connections_used_up, postgres, relay),
        "cut the connections": partial(database.connections_cut, relay),
        "lock a table": partial(database.table_locked, postgres),
        "hold a row": partial(database.row_held, postgres, TURN_SECONDS),
    }
    on_redis = faults.redis_faults(cluster.redis)
    damaged: set[str] = set()
    damage = partial(database.set_aside, postgres, Client(ports), damaged)
    kinds = {
        # A web server that starts is ready only once the database takes moves.
        "kill a web server": Kind(faults.kill_in_turn(cluster.webs), {"web", "PostgreSQL"}),
        "kill a worker": Kind(faults.kill_in_turn(cluster.workers), {"worker"}, weight=3),
        "kill beat": Kind(partial(faults.killed, cluster.beat), {"beat"}),
        **{name: Kind(f, {"Redis"}, weight=2) for name, f in on_redis.items()},
        **{name: Kind(f, {"PostgreSQL"}, True) for name, f in on_postgres.items()},
        "damage a row": Kind(damage, {"PostgreSQL", "Redis", "worker", "beat"}, True),
        "flood with hints": Kind(partial(faults.flooded, ports), {"web", "PostgreSQL"}, True),
    }
    for host, clock in clocks.items():
        kinds[f"run {host} fast"] = Kind(partial(faults.running_fast, clock), {host})
        kinds[f"set {host} back"] = Kind(partial(faults.set_back, clock), {host})
    with relay, cluster:
        query = partial(database.query, postgres)
        yield Target(ports, cluster.env, cluster.service, kinds, query, damaged)


@contextmanager
def embedded(folder: Path) -> Iterator[Target]:
    web = service.embedded(folder, SUSHI_WEBHOOK_NETWORKS=_LOOPBACK)
    clock = Clock(folder / "clock", web)
    on_server: dict[str, Fault] = {
        "kill the server": partial(faults.killed, web),
        "run the clock fast": partial(faults.running_fast, clock),
        "set the clock back": partial(faults.set_back, clock),
        "restart in the past": partial(faults.restarted_in_the_past, web, clock),
    }
    kinds = {name: Kind(fault, {"server"}) for name, fault in on_server.items()}
    kinds["flood with hints"] = Kind(partial(faults.flooded, [web.port]), {"server"}, True)

    def query(sql: str) -> list[str]:
        with closing(sqlite3.connect(folder / "sushi-roll.sqlite3")) as connection:
            return [value for (value,) in connection.execute(sql)]

    with web:
        yield Target([web.port], web.env or {}, [web], kinds, query, set())
