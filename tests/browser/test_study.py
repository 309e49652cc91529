"""The study board, the review's alternatives, and a second try at mistakes."""

import re
from urllib.parse import quote_plus, unquote_plus

import pytest
from playwright.sync_api import expect

from tests.support.table import SMALL_PHONE, Remote

ENDGAME = """Round 3
Seat 0 to move: score 57, puddings 5, menus 1, chopsticks 1,
  belt salmon, maki 3, tray wasabi, 2 dumplings, maki 2, pudding 2, tempura
Seat 1: score 44, puddings 6, menus 0, chopsticks 0,
  belt squid, dumpling, tray egg on wasabi, maki 3, maki 1, 2 sashimi
"""
OPENING = """round 1
seat 0: belt 2 eggs, salmon, maki 1, dumpling, tempura, wasabi, pudding 2
seat 1: belt squid, maki 2, 3 dumplings, sashimi, menu, pudding 1"""


def shows_chances(browser, moves):
    chances = browser.page.locator(".ranking .chance b")
    expect(chances.nth(len(moves) - 1)).to_be_visible()
    shown = [float(text.rstrip("%")) / 100 for text in chances.all_text_contents()[: len(moves)]]
    assert shown == pytest.approx([move["win_chance"] for move in moves], abs=0.00051)


def text_in_address(browser):
    return unquote_plus(browser.page.url.partition("#/study/")[2])


def take(browser, name):
    browser.own_dice.filter(has_text=name).last.click()
    browser.page.locator('[data-key="confirm"]').click()


@pytest.fixture(scope="module")
def resigned(embedded_server):
    """A player, a short match of theirs, and the ply of their first move in it."""
    ana = Remote.sign_up(embedded_server.url, "ana")
    match_id = ana.post("matches/", bots=["random"])["id"]
    ply = ana.turn(match_id)["ply"]
    ana.play_until(match_id, lambda match: match["ply"] > ply)
    ana.post(f"matches/{match_id}/resign/")
    return ana, match_id, ply


def test_a_visitor_pastes_a_position_plays_it_out_steps_back_and_shares_it(visit):
    browser = visit().open()
    browser.follow("Study")
    page = browser.page
    page.get_by_label("Position").fill(ENDGAME.replace("squid, dumpling", "squid"))
    browser.click("Study this text")
    expect(page.locator('.fault[data-for="position"]')).to_contain_text(
        re.compile("seat 1: it has 1 die on its belt", re.IGNORECASE)
    )
    page.get_by_label("Position").fill(ENDGAME)
    browser.click("Study this text")
    browser.sees("Seat 0 to move")
    answer = browser.remote().post("positions/evaluation/", position=ENDGAME)
    start = answer["position"]["text"]
    shows_chances(browser, answer["moves"][:5])
    browser.sees(answer["moves"][0]["why"])
    assert text_in_address(browser) == start

    page.keyboard.type("11")
    expect(page.locator(".log")).to_contain_text("You took salmon on wasabi.Seat 1 took")
    expect(page.get_by_role("heading", level=1)).to_have_text("Round 3 lap 8")
    page.keyboard.type("11")
    expect(browser.prompt).to_contain_text(re.compile(r"win.* Seat 0 has \d+\. Seat 1 has"))
    page.keyboard.type("bb")
    expect(page.get_by_role("heading", level=1)).to_have_text("Round 3 lap 7")
    page.get_by_label("Other seats").select_option(label="me")
    browser.click("Show all")
    page.locator(".ranking").get_by_role("button", name="Take 3 maki").click()
    page.keyboard.press("Enter")
    browser.sees("Seat 1 to move")

    browser.click("Share")
    friend = visit()
    friend.page.goto(page.get_by_role("textbox", name="Link").input_value())
    friend.sees("Seat 1 to move")
    assert text_in_address(friend) == text_in_address(browser) != start


def test_a_position_is_set_up_by_tapping_dice_on_a_phone(visit, resigned):
    ana, _, _ = resigned
    browser = visit(ana, viewport=SMALL_PHONE).open(f"study/{quote_plus(OPENING)}")
    browser.click("Edit")
    browser.click("Remove salmon from seat 0’s belt")
    browser.click("Study this table")
    browser.sees("it has 7 dice on its belt and 0 on its tray")

    browser.click("Seat 0’s tray")
    browser.click("Add 3 puddings")
    browser.page.get_by_label("To move").last.check()
    browser.page.get_by_label("Menus").first.fill("1")
    browser.click("Study this table")
    browser.sees("Seat 1 to move")
    assert text_in_address(browser).startswith(
        "round 1; seat 0: score 0, puddings 3, menus 1, chopsticks 2, "
        "belt egg egg maki_1 dumpling tempura wasabi pudding_2, tray pudding_3; seat 1 to move"
    )

    browser.open("study/round+1+seat+0+belt+<b>eel").sees("Type or paste")
    expect(browser.page.locator('.fault[data-for="position"]')).not_to_be_empty()
    expect(browser.page.get_by_label("Position")).to_have_value("round 1 seat 0 belt <b>eel")


def test_a_deep_evaluation_is_asked_for_until_it_is_ready(visit, resigned):
    ana, _, _ = resigned
    ready = ana.post("positions/evaluation/", position=ENDGAME)
    ready["moves"][0].update(win_chance=0.75, exact=True)
    ready["moves"][1].update(win_chance=0.5, interval=[0.48, 0.52])
    answers = [{"status": 202, "json": {"status": "pending"}}, {"json": ready}]

    def deep(route):
        """A real search needs the compiled expert, and has tests of its own."""
        if route.request.post_data_json["depth"] == "deep":
            route.fulfill(**answers.pop(0))
        else:
            route.continue_()

    browser = visit(ana)
    browser.page.route("**/positions/evaluation/", deep)
    browser.open(f"study/{quote_plus(ENDGAME)}").click("Look deeper")
    chances = browser.page.locator(".ranking .chance")
    expect(chances.first).to_have_text("75.0% exact")
    expect(chances.nth(1)).to_have_text("50.0% 48.0 to 52.0")


def test_the_review_lists_alternatives_and_opens_one_on_the_board(visit, resigned):
    ana, match_id, ply = resigned
    hint = ana.get(f"matches/{match_id}/hint/?ply={ply}")
    browser = visit().open(f"review/{match_id}/{ply + 1}")
    browser.click("Show them")
    shows_chances(browser, hint["moves"][:4])
    expect(browser.page.locator(".ranking .label")).to_have_text(["played"])

    second = browser.page.locator(".ranking a").nth(1)
    verb = second.inner_text().split()[0]
    second.click()
    expect(browser.page.locator('[data-key="confirm"]')).to_contain_text(verb)
    expect(browser.page.locator('[data-key="confirm"]')).to_be_enabled()
    assert text_in_address(browser) == hint["position"]["text"]


def test_every_move_near_the_best_mends_a_mistake(visit, resigned):
    ana, match_id, ply = resigned
    hint = ana.post("positions/evaluation/", position=OPENING)
    belt = hint["position"]["seats"][0]["belt"]["dice"]
    pick = {die["face"]: {"type": "pick", "die": die["id"]} for die in reversed(belt)}
    chances = {"salmon": 0.6, "egg": 0.59, "tempura": 0.57, "wasabi": 0.4}
    hint["moves"] = [{"move": pick[face], "win_chance": c} for face, c in chances.items()]

    def graded(route):
        """The dice decide how bad a move was, so one blunder is put in here."""
        report = route.fetch().json()
        for move in report.get("plies", []):
            move.update(grade="fine")
        if "plies" in report:
            report["plies"][ply].update(grade="blunder", error=0.2, best=pick["salmon"])
            report["plies"][ply].update(move=pick["wasabi"], exact=False)
        route.fulfill(json=report)

    browser = visit(ana)
    page = browser.page
    page.route("**/analysis/", graded)
    browser.open(f"review/{match_id}/999").sees("Luck and skill")
    page.route("**/hint/*", lambda route: route.fulfill(json=hint))
    browser.follow("Retry your mistakes")
    browser.sees("You chose to take wasabi.")
    take(browser, "Tempura")
    expect(browser.prompt).to_contain_text("There is a better move.")
    browser.click("Try again")
    take(browser, "Egg")  # The second egg, where the ranking names the first.
    expect(browser.prompt).to_contain_text("Right. That leaves a 59.0% chance")
    expect(page.locator(".ranking .label")).to_have_text(["right", "right", "played"])
    browser.click("Next")
    browser.sees("You mended 0 of 1 mistake at the first try.")

    pages = [
        {"results": [], "next": "https://elsewhere.example/me/mistakes/?cursor=7"},
        {"results": [{"match": match_id, "ply": ply}], "next": None},
    ]
    page.route(
        re.compile("/me/mistakes/"),
        lambda route: route.fulfill(json=pages[route.request.url.endswith("?cursor=7")]),
    )
    browser.open("study").sees("Tap the dice")
    browser.follow("Retry your mistakes")
    take(browser, "Salmon")
    browser.click("Next")
    browser.sees("You mended 1 of 1 mistake at the first try.")


def test_no_link_of_the_header_is_cut_short_by_a_long_name(visit, sign_up):
    browser = visit(sign_up("W" * 23)).open("study")
    browser.sees("Tap the dice")
    cut = """links => links
        .filter(a => a.scrollWidth > a.clientWidth || a.getBoundingClientRect().right > innerWidth)
        .map(a => a.textContent)"""
    places = browser.page.locator('.top a:not([href="#/account"])')
    for width in (320, 740, 992, 1000):
        browser.page.set_viewport_size({"width": width, "height": 600})
        assert places.evaluate_all(cut) == [], width
