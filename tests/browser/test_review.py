"""The review of matches that ended badly, or were played badly."""

import re
from itertools import combinations

from playwright.sync_api import expect

from tests.support.table import SMALL_PHONE


def overlaps(locator):
    boxes = locator.evaluate_all("all => all.map(one => one.getBoundingClientRect().toJSON())")
    return [
        (a, b)
        for a, b in combinations(boxes, 2)
        if min(a["right"], b["right"]) - max(a["left"], b["left"]) > 0.5
        and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 0.5
    ]


def test_the_review_of_a_forfeit_ends_at_the_result_and_a_reload_keeps_the_move(visit, sign_up):
    ana = sign_up()
    match_id = ana.post("matches/", bots=["random"])["id"]
    ana.play_until(match_id, lambda match: match["ply"] > 3)
    ana.post(f"matches/{match_id}/resign/")
    browser = visit(ana).open(f"review/{match_id}")
    browser.sees("Luck and skill")

    browser.page.keyboard.press("End")
    expect(browser.prompt).to_have_text("random wins You resigned.")
    expect(browser.page.locator(".legend li")).to_have_text(["You0%", "random100%"])

    browser.page.get_by_role("slider").fill("2")
    browser.page.reload()
    browser.sees("move 3 of")
    browser.shows(ana.get(f"matches/{match_id}/?ply=2"))


def test_the_review_of_four_weak_players_is_readable_on_a_phone(visit, sign_up):
    ana = sign_up()
    match = ana.turn(ana.post("matches/", bots=["random"] * 3)["id"])
    ply, belt = match["ply"], match["legal"]["menu"]
    ana.post(f"matches/{match['id']}/moves/", ply=ply, type="menu", dice=belt[:3])
    ana.play_until(match["id"])

    def harsher(route):
        """The dice decide how bad a move was, so the grades are fixed here: all blunders."""
        report = route.fetch().json()
        if "plies" in report:
            for move in report["plies"]:
                move.update(grade="blunder", error=0.2)
            report["plies"][ply]["best"] = {"type": "menu", "dice": belt[2:4]}
            report["seats"][0].update(error=1.99, blunders=7, mistakes=1)
        route.fulfill(json=report)

    browser = visit(ana, viewport=SMALL_PHONE)
    browser.page.route("**/analysis/", harsher)
    browser.open(f"review/{match['id']}/{ply + 1}").sees("Luck and skill")
    page = browser.page

    expect(page.locator(".plot .blunder")).to_have_count(6)
    assert overlaps(page.locator(".plot .pin, .gridline small, .mark")) == []
    expect(page.get_by_role("row", name="You")).to_contain_text("7 blunders 1 mistake")
    expect(page.locator(".side")).not_to_contain_text(re.compile("−199"))
    marks = page.locator(".mine .slot").evaluate_all(
        "slots => slots.map(slot => [...slot.querySelectorAll('.mark')].map(mark => mark.title))"
    )
    assert marks == [["re-rolled"], ["re-rolled"], ["re-rolled", "better"], ["better"], [], []]


def test_a_voided_match_is_marked_in_its_result_and_in_lists(visit, sign_up):
    ana = sign_up()
    match_id = ana.post("matches/", bots=["easy"], rated=True)["id"]
    ana.post(f"matches/{match_id}/resign/")

    def voided(route):
        """Voiding takes a moderator or a minute of time-outs, so the answers are edited."""
        answer = route.fetch().json()
        for match in answer.get("results", [answer]):
            match["rating_status"] = "voided"
        route.fulfill(json=answer)

    browser = visit(ana)
    browser.page.route(re.compile(rf"/matches/({match_id}/$|\?)"), voided)
    browser.open(f"match/{match_id}").sees("This result does not count")
    expect(browser.page.locator(".final")).not_to_contain_text("rating")
    browser.open(f"player/{ana.name}")
    expect(browser.page.get_by_role("link", name="With easy")).to_contain_text("Voided")
