"""The short form of benchmarks.faults."""

from copy import deepcopy

import pytest

from benchmarks.faults import checks, faults, outages, storm
from benchmarks.faults.client import Client
from benchmarks.faults.table import Played


@pytest.fixture
def pair(cluster):
    return outages.Pair(Client([web.port for web in cluster.webs]))


def test_nothing_is_lost_in_one_fault_of_each_kind(cluster):
    kinds = faults.cluster_faults(cluster)
    plan = storm.Plan(matches=4, faults=len(kinds), seed=1, tables=2, longest_fault=1)

    outcome = storm.run(cluster.webs, cluster.env, kinds, plan)

    assert outcome.violations == []
    assert all(process.running for process in cluster.service)
    assert outcome.faults.keys() == kinds.keys()
    assert outcome.setbacks, "no client noticed any fault"
    assert sum(len(played.acknowledged) for played in outcome.matches) > 40


def test_moves_are_taken_with_redis_frozen_and_what_is_due_catches_up(cluster, pair):
    outage = outages.without_redis(pair, faults.redis_faults(cluster.redis)["freeze Redis"], 1)

    assert outage.move_seconds  # It raises if a move is refused or anything stays due.


def test_503_with_postgres_away_and_recovery_with_no_restart(cluster, pair):
    pids = [process.pid for process in cluster.service]

    crash = faults.cluster_faults(cluster)["crash PostgreSQL"]
    outage = outages.without_database(pair, crash, 0.5)

    assert {(a.status, a.body["code"], a.retry_after) for a in outage.answers} == {
        (503, "unavailable", "1")
    }
    assert [process.pid for process in cluster.service if process.running] == pids


MOVE = {"ply": 0, "type": "pick", "die": 3, "seat": 0}
EVENTS = [{"seq": 1, "auto": None, **MOVE}, {"seq": 2, "type": "finished"}]
MATCH = {"status": "finished", "rating_status": "applied", "seats": [{"seat": 0, "kind": "human"}]}


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        (lambda played, match: played.acknowledged.append(MOVE | {"ply": 1}), "stored 0 times"),
        (lambda played, match: played.acknowledged.clear(), "1 moves are stored, but 0"),
        (lambda played, match: played.heard.reverse(), "its stream said [2, 1]"),
        (lambda played, match: played.heard.pop(0), "its stream said [2]"),
        (lambda played, match: match.update(status="playing"), "it is playing"),
        (lambda played, match: match.update(rating_status="pending"), "never rated"),
    ],
)
def test_the_checks_can_fail(damage, problem):
    played, match = deepcopy((Played("m", [MOVE], EVENTS), MATCH))
    assert list(checks.match_violations(played, match, EVENTS)) == []

    damage(played, match)

    (violation,) = checks.match_violations(played, match, EVENTS)
    assert problem in violation
