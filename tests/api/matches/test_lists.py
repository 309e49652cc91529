from datetime import UTC, datetime

import pytest

from games.models import Match, Seat
from tests.support.clients import ok, refused
from tests.support.matches import start, won_by_resignation


def ids(matches):
    return [match["id"] for match in matches]


def test_filters(ana, ben, anonymous):
    old = won_by_resignation(ana, ben, rated=True)
    bots = ben.create(bots=["easy", "easy"])
    waiting = ana.create()
    long_ago = datetime(2020, 5, 5, 12, tzinfo=UTC)
    Match.objects.filter(public_id=old["id"]).update(created_at=long_ago)
    Seat.objects.filter(match__public_id=old["id"]).update(created_at=long_ago)
    expected = {
        "": [waiting, bots, old],
        "status=&player=": [waiting, bots, old],
        "status=%20Finished": [old],
        "player=ANA": [waiting, old],
        "player=easy": [bots],
        "player=nobody": [],
        "player=ben&status=playing": [bots],
        "rated=true": [old],
        "rated=False&player=ana": [waiting],
        "seat_count=3": [bots],
        "since=2020-05-06": [waiting, bots],
        "until=2020-05-05": [old],
        "since=2020-05-06&player=easy": [bots],
        "since=2020-05-06&player=ana": [waiting],
        "until=2020-05-05T13:00:00+02:00": [],
        "since=2020-05-05T13:00:00%2B02:00&until=2021-01-01t00:00z": [old],
    }
    found = {query: ids(anonymous.read_all(f"matches/?{query}")) for query in expected}
    assert found == {query: ids(matches) for query, matches in expected.items()}


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("since", "1544260200000.0", "ISO 8601"),
        ("until", "2020-02-30", "ISO 8601"),
        ("since", "0001-01-01T00:00:00%2B10:00", "ISO 8601"),
        ("status", "over", "finished"),
        ("rated", "maybe", "true or false"),
        ("seat_count", "9", "5"),
        ("limit", "0", "1"),
        ("cursor", "zzz", "next"),
        ("cursor", "OTk5OTk5OTk5OTk5OTk5OTk5OTk5", "next"),
    ],
)
def test_an_unreadable_filter_is_named_with_what_it_takes(anonymous, name, value, advice):
    errors = refused(anonymous.get(f"matches/?{name}={value}"), 400, "invalid")["errors"]
    assert advice in errors[name][0]["detail"]


@pytest.mark.parametrize(
    "query", ["", "&player=ana", "&since=2020-01-01", "&player=ana&until=2999-01-01"]
)
def test_paging_while_matches_start_and_finish_gives_each_id_once(ana, ben, query):
    matches = [start(ana, ben) for _ in range(7)]
    seen, path = [], f"matches/?limit=2{query}"
    while path:
        page = ana.read(path)
        seen, path = seen + ids(page["results"]), page["next"]
        ana.create()
        ok(ana.act(matches[len(seen) - 1], "resign"))
    assert seen == ids(reversed(matches))


def test_paging_a_period_loses_no_match_that_shares_its_moment(ana):
    matches = [ana.create() for _ in range(5)]
    Match.objects.update(created_at=datetime(2020, 5, 5, tzinfo=UTC))
    assert ids(ana.read_all("matches/?until=2021-01-01&limit=2")) == ids(reversed(matches))


def test_a_limit_over_a_hundred_means_a_hundred(ana):
    for _ in range(101):
        ana.create()
    assert len(ana.read("matches/?limit=5000")["results"]) == 100


@pytest.mark.parametrize("query", ["", "?player=ana"])
def test_an_unlisted_match_shows_only_to_its_players(ana, ben, cleo, anonymous, query):
    match = start(ana, ben, unlisted=True)
    lists = [ids(viewer.read_all(f"matches/{query}")) for viewer in (ana, ben, cleo, anonymous)]
    assert lists == [[match["id"]], [match["id"]], [], []]
    assert anonymous.fetch(match)["you"] is None


@pytest.mark.parametrize("size", [1, 6])
def test_lists_take_a_constant_number_of_queries(ana, ben, django_assert_num_queries, size):
    for _ in range(size):
        won_by_resignation(ana, ben, rated=True)
        ben.create(invite=["ana"])
    for path, queries in {
        "matches/": 5,
        "matches/?player=ana": 6,
        "me/invitations/": 3,
        "players/ana/ratings/": 3,
        "players/ana/statistics/": 3,
    }.items():
        with django_assert_num_queries(queries):
            ana.read(path)
