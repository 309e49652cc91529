"""The two forms of the service, each set up so that it can be broken, with its faults."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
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


class Kind(NamedTuple):
    inflict: Fault
    involves: set[str]
    """The servers that it strikes or needs. Two faults at a time have none in common."""
    threatens_clocks: bool = False
    """It could keep a move out, so it has to outlast a turn to prove anything."""


class Target(NamedTuple):
    ports: Sequence[int]
    env: Mapping[str, str]
    processes: Sequence[Process]
    kinds: Mapping[str, Kind]


@contextmanager
def clustered(folder: Path) -> Iterator[Target]:
    """Two web hosts and a host for the workers, which reach PostgreSQL through a relay."""
    postgres = Postgres()
    relay = Relay(folder, postgres.port)
    url = postgres.url().replace(f":{postgres.port}/", f":{relay.port}/")
    cluster = service.Cluster(folder, webs=2, postgres=postgres, DATABASE_URL=url)
    ports = [web.port for web in cluster.webs]
    clocks = {
        "a web host": Clock(folder / "web-clock", cluster.webs[0]),
        "the workers": Clock(folder / "worker-clock", *cluster.workers, cluster.beat),
    }
    on_postgres: dict[str, Fault] = {
        "crash PostgreSQL": partial(faults.down, postgres, postgres.crash),
        "freeze PostgreSQL": partial(faults.frozen, postgres),
        "make PostgreSQL read-only": partial(database.read_only, postgres),
        "use up the connections": partial(database.connections_used_up, postgres),
        "cut the connections": partial(database.connections_cut, relay),
        "lock a table": partial(database.table_locked, postgres),
        "hold a row": partial(database.row_held, postgres, TURN_SECONDS),
        "damage a row": partial(database.row_damaged, postgres, Client(ports)),
    }
    kinds = {
        # A web server that starts is ready only once the database takes moves.
        "kill a web server": Kind(faults.kill_in_turn(cluster.webs), {"web", "PostgreSQL"}),
        "kill a worker": Kind(faults.kill_in_turn(cluster.workers), {"worker"}),
        "kill beat": Kind(partial(faults.killed, cluster.beat), {"beat"}),
        **{name: Kind(f, {"Redis"}) for name, f in faults.redis_faults(cluster.redis).items()},
        **{name: Kind(f, {"PostgreSQL"}, True) for name, f in on_postgres.items()},
        "flood with hints": Kind(partial(faults.flooded, ports), {"web", "PostgreSQL"}, True),
    }
    for host, clock in clocks.items():
        kinds[f"run {host} fast"] = Kind(partial(faults.running_fast, clock), {host})
        kinds[f"set {host} back"] = Kind(partial(faults.set_back, clock), {host})
    with relay, cluster:
        yield Target(ports, cluster.env, cluster.service, kinds)


@contextmanager
def embedded(folder: Path) -> Iterator[Target]:
    web = service.embedded(folder)
    clock = Clock(folder / "clock", web)
    on_server: dict[str, Fault] = {
        "kill the server": partial(faults.killed, web),
        "run the clock fast": partial(faults.running_fast, clock),
        "set the clock back": partial(faults.set_back, clock),
        "restart in the past": partial(faults.restarted_in_the_past, web, clock),
    }
    kinds = {name: Kind(fault, {"server"}) for name, fault in on_server.items()}
    kinds["flood with hints"] = Kind(partial(faults.flooded, [web.port]), {"server"}, True)
    with web:
        yield Target([web.port], web.env or {}, [web], kinds)
