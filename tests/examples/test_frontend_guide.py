"""The page of docs/write-a-frontend.md, on an origin of its own."""

import pytest
from playwright.sync_api import expect

from devstack.process import Process, free_port, wait_for
from tests.support import servers
from tests.support.clients import PASSWORD, sign_up
from tests.support.guides import Guide

PATIENCE = {"timeout": 20_000}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with servers.embedded(tmp_path_factory.mktemp("server")) as web:
        yield web


@pytest.fixture(scope="module")
def frontend(server, tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("frontend"), str(free_port())
    guide = Guide("write-a-frontend.md", folder, server.url, {"5173": port})
    register, serve = guide.commands
    guide.run(register)
    with Process(
        ["bash", "-c", serve], folder / "log", guide.env | {"PYTHONUNBUFFERED": "1"}
    ) as web:
        wait_for(lambda: "Serving" in web.log.read_text())
        yield f"http://127.0.0.1:{port}/"


@pytest.fixture
def player(server):
    return sign_up(url=server.url)


@pytest.fixture
def page(chromium, frontend, player):
    """At the question whether to let the application in."""
    with chromium.new_page() as page:
        page.goto(frontend)
        page.get_by_label("Username").fill(player.name)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        yield page


def pick(page):
    page.locator("#belt button:enabled").first.dispatch_event("click")


def lose_the_answer(route):
    route.fetch()
    route.abort()


def test_it_plays_a_whole_match_through_every_mishap(page, player, server):
    page.get_by_role("button", name="Allow").click()
    pick(page)

    page.route("**/moves/", lose_the_answer, times=1)
    pick(page)
    page.wait_for_selector("#belt button:enabled")

    page.route("**/stream/*", lambda route: route.fulfill(status=503), times=1)
    page.reload()
    pick(page)

    page.wait_for_selector("#belt button:enabled")
    server.kill()
    pick(page)
    server.start().wait_ready()

    page.wait_for_selector("#belt button:enabled")
    page.evaluate("sessionStorage.access_token = 'expired'")
    # Not a fixed count: a belt that is drawn again after a mishap can be clicked twice for one ply.
    over = page.get_by_role("status").filter(has_text="Over")
    while not over.is_visible():
        over.or_(page.locator("#belt button:enabled")).first.dispatch_event("click")

    expect(page.get_by_role("status")).to_contain_text(f"Over: {player.name}", **PATIENCE)
    expect(page.locator("#log li")).to_have_count(2 * 3 * 8)
    expect(page.get_by_role("alert")).to_be_empty()
    (match,) = player.read_all(f"matches/?player={player.name}")
    assert match["end_reason"] == "completed"


def test_it_says_so_when_the_player_refuses(page):
    page.get_by_role("button", name="Deny").click()
    expect(page.get_by_role("alert")).to_contain_text("You are not signed in", **PATIENCE)
