"""News that arrives in the middle of a gesture does not undo it."""

import pytest
from playwright.sync_api import expect

from tests.support.table import SMALL_PHONE


def test_the_menu_stays_open_when_the_players_own_name_arrives(visit, sign_up):
    ana = sign_up()
    ana.session["player"]["username"] = "former-name"
    browser = visit(ana, viewport=SMALL_PHONE)
    browser.page.route("**/me/", lambda route: None)  # Held until the route is removed.
    with browser.page.expect_request("**/me/"):
        browser.open("rules").click("More")
    browser.sees("former-name")

    browser.page.unroute("**/me/")

    expect(browser.page.get_by_role("navigation")).to_contain_text(ana.name)
    assert browser.page.get_by_role("link", name="Leaders").is_visible()


@pytest.fixture
def pressing_join(visit, sign_up):
    """Ana's browser at a tournament, with the mouse held down on Join."""
    host, ana = sign_up("host"), sign_up()
    tournament_id = host.post("tournaments/", name="Friday", rounds=1)["id"]
    browser = visit(ana).open(f"tournament/{tournament_id}")
    browser.button("Join").hover()
    browser.page.mouse.down()
    return browser, host, f"tournaments/{tournament_id}/"


def test_a_click_counts_though_its_button_is_drawn_again_meanwhile(pressing_join):
    browser, host, url = pressing_join
    host.post(f"{url}join/")
    browser.sees("1 player")

    browser.page.mouse.up()

    expect(browser.button("Leave")).to_be_visible()
    assert host.get(url)["entrants"] == 2


def test_a_click_does_not_pass_to_a_button_that_does_something_else(pressing_join):
    browser, _, url = pressing_join
    browser.remote().post(f"{url}join/")
    browser.button("Leave").hover()
    browser.page.evaluate("addEventListener('click', e => self.hit = e.target.tagName, true)")

    browser.page.mouse.up()

    assert browser.page.evaluate("self.hit") != "BUTTON"
