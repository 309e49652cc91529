"""From an empty data folder to a closed report, on a real server."""

import subprocess

from playwright.sync_api import expect

from devstack import service
from tests.support import streams
from tests.support.clients import PASSWORD, ok, refused, sign_up
from tests.support.matches import start

# Cards and lists scroll by themselves, so the page's own width would not show them overflowing.
OVERFLOWING = """[...document.querySelectorAll('.sections a, #content :is(td, a, input)')]
    .filter(element => element.getBoundingClientRect().right > innerWidth)
    .map(element => element.outerHTML)"""


def test_the_first_moderator_works_a_report(chromium, tmp_path):
    web = service.embedded(tmp_path)
    command = [service.program("sushi-roll"), "moderator", "mia"]
    env = service.environment(SUSHI_DATA_DIR=str(tmp_path))
    subprocess.run(command, input=PASSWORD, text=True, env=env, check=True)

    with web, chromium.new_page() as page:
        victim, cheat = sign_up("Renée", web.url), sign_up("すし", web.url)
        match, other_match = start(victim, cheat, rated=True), start(victim, bots=["easy"])
        complaint = {"player": "すし", "match": match["id"], "reason": "A program plays for them."}
        ok(victim.post("reports/", complaint), 201)

        def confirm(action, field, text):
            page.get_by_role("link", name=action, exact=True).click()
            page.get_by_label(field).fill(text)
            page.get_by_role("button", name=action).click()

        page.goto(f"{web.url}/admin/")
        page.get_by_label("Username").fill("mia")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Log in").click()
        page.get_by_role("link", name="Report 1").click()
        expect(page.get_by_text(complaint["reason"])).to_be_visible()
        expect(page.get_by_text("Lap 1: すし rolled")).to_be_visible()

        with streams.watch(victim, match) as messages:
            streams.batch(messages)
            confirm("Abort", "Reason", "Not a fair match.")
            events, _ = streams.batch(messages)
            assert [(e["type"], e["end_reason"]) for e in events] == [("aborted", "moderator")]
            assert list(messages) == []

        with streams.watch(cheat, other_match) as messages:
            confirm("Suspend", "Reason", "Uses a program.")
            assert len(list(messages)) > 1  # And then the stream has ended.
        refused(cheat.get("me/"), 403, "suspended")

        confirm("Resolve", "Note", "Aborted, and suspended for a week.")
        expect(page.get_by_text("Nothing here.")).to_be_visible()
        assert victim.read_all("reports/")[0]["status"] == "resolved"
        page.get_by_role("link", name="Log", exact=True).click()
        expect(page.locator("td.field-what")).to_contain_text(
            ["Resolved report 1", "Suspended すし until", f"Aborted {match['id']}", "Appointed mia"]
        )

        page.set_viewport_size({"width": 360, "height": 600})
        player = f"players/player/{cheat.id}"
        for path in (
            *("", "suspects/", "players/player/", "games/match/", "players/action/", "mistyped/"),
            *("players/report/?status=all", "players/report/1/change/"),
            *(f"{player}/change/", f"{player}/void-matches/"),
        ):
            page.goto(f"{web.url}/admin/{path}")
            expect(page.get_by_role("navigation", name="Sections")).to_be_visible()
            assert page.evaluate(OVERFLOWING) == [], path
