"""Moderators racing each other and the workers, on PostgreSQL through two web servers."""

import subprocess
from functools import partial

import httpx
import pytest

from devstack.process import wait_for
from devstack.service import program
from tests.stack.support import at_once, once_rated, sql
from tests.support.clients import PASSWORD, ok, sign_up
from tests.support.matches import start


@pytest.fixture(scope="module")
def confirm(cluster):
    """Sends one of the admin's forms to one of the web servers, as a moderator."""
    name = sign_up(url=cluster.url).name
    subprocess.run([program("sushi-roll"), "moderator", name], env=cluster.env, check=True)
    with httpx.Client(timeout=60) as browser:

        def confirm(path, web=0, **form):
            form |= {"csrfmiddlewaretoken": browser.cookies["csrftoken"], "reason": "Boosting."}
            return browser.post(f"{cluster.webs[web].url}/admin/{path}", data=form).status_code

        browser.get(f"{cluster.url}/admin/login/")
        assert confirm("login/?next=/admin/", username=name, password=PASSWORD) == 302
        yield confirm


def test_racing_voids_compensate_each_match_once(cluster, confirm):
    players = [sign_up(url=cluster.url) for _ in range(3)]
    pairs = [(players[n % 3], players[(n + 1) % 3]) for n in range(9)]
    matches = [start(*pair, rated=True) for pair in pairs]
    for (winner, loser), match in zip(pairs[:6], matches, strict=False):
        once_rated(winner, ok(loser.act(match, "resign")))

    def void_all(player, web):
        path = f"players/player/{player.id}/void-matches/"
        return confirm(path, web, since="2020-01-01", until="2100-01-01")

    # The last three are voided before, while or after a worker rates them.
    def finish_and_void(n):
        ok(pairs[n][1].act(matches[n], "resign"))
        return confirm(f"games/match/{matches[n]['id']}/void/", n % 2)

    statuses = at_once(
        *(partial(void_all, player, web) for player in players for web in (0, 1)),
        *(partial(finish_and_void, n) for n in (6, 7, 8)),
    )
    assert set(statuses) <= {200, 302, 403}

    ids = [match["id"] for match in matches]
    unsettled = "SELECT 1 FROM games_match WHERE public_id = ANY(%s) AND settle_since IS NOT NULL"
    wait_for(lambda: not sql(cluster, unsettled, ids), what="the workers")
    voids = "SELECT match FROM players_action WHERE kind = 'void' AND match = ANY(%s)"
    assert sorted(match for (match,) in sql(cluster, voids, ids)) == sorted(ids)
    for player in players:
        profile = player.read("me/")
        assert (profile["rating"], profile["rated_matches"]) == (pytest.approx(1500), 0)


def test_a_player_who_is_suspended_while_joining_keeps_no_seat(cluster, confirm):
    host, cheat = sign_up(url=cluster.url), sign_up(url=cluster.webs[1].url)
    matches = [host.create() for _ in range(8)]
    ok(cheat.act(matches[0], "join"))
    status, *joins = at_once(
        partial(confirm, f"players/player/{cheat.id}/suspend/", length="1"),
        *(partial(cheat.act, match, "join") for match in matches[1:]),
    )
    assert status == 302
    assert {join.status_code for join in joins} <= {200, 403}
    assert sql(cluster, "SELECT 1 FROM games_seat WHERE player_id = %s AND active", cheat.id) == []
