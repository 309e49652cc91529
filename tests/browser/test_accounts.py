from playwright.sync_api import expect

from tests.support.table import PASSWORD, unique


def test_a_guest_keeps_their_match_through_signing_up_out_and_in(visit):
    name = unique("Renée")
    browser = visit().open()
    browser.click("Play now")
    match_id, guest = browser.match_id, browser.remote()

    browser.follow("Guest")
    browser.follow("Create an account")
    browser.enter(name, "password", "Create an account")
    expect(browser.page.get_by_label("Password")).to_have_attribute("aria-invalid", "true")
    browser.sees("too common")
    browser.enter(name, PASSWORD, "Create an account")
    expect(browser.page.locator(".mine .name")).to_have_text(name)

    browser.open("account").click("Sign out")
    browser.sees("Play the house")
    assert guest.call("GET", "me/").status_code == 401

    browser.follow("Sign in")
    browser.enter(name, "not my password", "Sign in")
    browser.sees("That name and password do not match.")
    browser.enter(name.upper(), PASSWORD, "Sign in")
    browser.follow("With easy 1 and easy 2")
    assert browser.match_id == match_id


def test_a_rated_match_reaches_the_result_the_profile_and_the_leaderboard(visit):
    name = unique("すし")
    browser = visit().open("sign-up")
    browser.enter(name, PASSWORD, "Create an account")
    browser.sees("Play the house")
    browser.open("player/easy").click("Play rated")
    match_id, api = browser.match_id, browser.remote()
    browser.sees("Your turn.")

    api.post(f"matches/{match_id}/resign/")
    browser.sees("rating −")
    rating = round(api.get("me/")["rating"])

    browser.follow("Leaders")
    expect(browser.page.get_by_role("row", name=name)).to_contain_text(f"{rating}?")
    browser.page.get_by_role("row", name=name).get_by_role("link").click()
    expect(browser.page.get_by_role("img", name=f"Rating from 1500 to {rating}")).to_be_visible()
    expect(browser.page.get_by_role("link", name="With easy")).to_contain_text("2nd")


def test_a_player_is_reported_blocked_and_unblocked(visit, sign_up):
    ana, ben = sign_up("ana"), sign_up("ben")
    browser = visit(ana).open(f"player/{ben.name}")

    browser.click("Report")
    browser.page.get_by_label("What happened?").fill("Stalls every turn.")
    with browser.page.expect_response("**/reports/") as report:
        browser.click("Send the report")
    assert report.value.json()["player"] == ben.name

    browser.click("Block")
    browser.page.get_by_role("dialog").get_by_role("button", name="Block").click()
    browser.sees("is blocked")
    assert ben.call("POST", "matches/", {"invite": [ana.name]}).status_code == 403

    browser.open("account").page.get_by_text("Blocked players").click()
    browser.click("Unblock")
    browser.sees("no longer blocked")
    assert ana.get("me/blocks/")["results"] == []


def test_a_password_is_changed_and_the_account_deleted(visit, sign_up):
    ana = sign_up()
    browser = visit(ana).open("account")

    browser.page.get_by_text("Change your password").click()
    browser.page.get_by_label("Current password").fill(PASSWORD)
    browser.page.get_by_label("New password").fill("rice and vinegar")
    browser.click("Change password")
    browser.sees("Password changed.")

    browser.page.get_by_text("Delete your account").click()
    browser.page.get_by_label("Password, to confirm").fill("rice and vinegar")
    browser.click("Delete account")
    browser.page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    browser.sees("Play the house")
    assert ana.call("GET", "me/").status_code == 401


def test_a_revoked_token_signs_the_page_out_in_plain_words(visit, sign_up):
    ana = sign_up()
    ana.call("DELETE", "tokens/current/")

    browser = visit(ana).open()

    browser.sees("You have been signed out.")
    browser.click("Play now")
    browser.sees("Your turn.")


def test_what_people_type_stays_text(visit, sign_up):
    markup = "<img/src=x/onerror=alert(1)>"
    browser = visit(sign_up()).open("lobby")
    browser.page.get_by_text("Invitations and house rules").click()
    browser.page.get_by_label("Keep seats for").fill(markup)
    browser.click("Open a table")

    browser.sees(markup)
    expect(browser.page.locator("main img")).to_have_count(0)


def test_a_mangled_link_says_so(visit):
    browser = visit()
    for route in ("match/no-such-match", "player/%E0%A4%A", "constructor"):
        browser.open(route).sees("Nothing here")
        browser.follow("Front page")
        browser.sees("Play the house")
