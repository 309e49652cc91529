"""The short form of benchmarks.faults."""

from copy import deepcopy
from functools import partial

import pytest

from benchmarks.faults import checks, faults, outages, storm, targets, tournaments
from benchmarks.faults.client import Client
from benchmarks.faults.table import Played


@pytest.fixture
def pair(cluster):
    return outages.Pair(Client([web.port for web in cluster.webs]))


@pytest.mark.parametrize("form", [targets.clustered, targets.embedded])
def test_no_move_and_no_turn_is_lost_in_one_fault_of_each_kind(form, tmp_path):
    with form(tmp_path) as target:
        plan = storm.Plan(matches=4, faults=len(target.kinds), seed=1, tables=2, usual_fault=1)
        outcome = storm.run(target, plan)

    assert outcome.violations == []
    assert outcome.faults.keys() == target.kinds.keys()
    assert outcome.setbacks, "no client noticed any fault"
    assert outcome.time_outs > 1
    assert outcome.tournaments
    assert sum(len(played.acknowledged) for played in outcome.matches) > 40


def test_moves_are_taken_with_redis_frozen_and_what_is_due_catches_up(cluster, pair):
    outage = outages.without_redis(pair, faults.redis_faults(cluster.redis)["freeze Redis"], 1)

    assert outage.move_seconds  # It raises if a move is refused or anything stays due.


def test_503_with_postgres_away_and_recovery_with_no_restart(cluster, pair):
    pids = [process.pid for process in cluster.service]

    crash = partial(faults.down, cluster.postgres, cluster.postgres.crash)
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


def test_a_time_out_is_a_violation_unless_the_turn_was_left_to_the_clock():
    events = [MOVE | {"seq": 1, "auto": "timeout"}, EVENTS[1]]
    trying, deserted = Played("m", [], events), Played("m", [], events, keeps_trying=False)

    (violation,) = checks.match_violations(trying, MATCH, events)

    assert violation == "a client that kept trying to move was timed out, at plies [0]"
    assert list(checks.match_violations(deserted, MATCH, events)) == []


def test_a_round_that_is_held_twice_or_not_scored_is_a_violation():
    matches = [{"tournament_round": number} for number in (1, 1, 2, 2, 3, 3)]
    rounds = [{"round": number} for number in (1, 2, 3)]
    standings = [
        {"player": "ana", "points": points, "rounds": rounds} for points in (3, 2, 2, 1, 1)
    ]
    assert list(tournaments.violations(matches, standings)) == []

    standings[0] |= {"points": 2, "rounds": rounds[:2]}

    assert list(tournaments.violations([*matches, matches[-1]], standings)) == [
        "the tables of its rounds were {1: 2, 2: 2, 3: 3}",
        "ana was scored in rounds [1, 2]",
        "it gave 8 points",
    ]
