from urllib.parse import parse_qsl, urlsplit

from tests.support.clients import PASSWORD, Client, ok, sign_up
from tests.support.oauth import Frontend


def test_a_newcomer_signs_up_and_lets_a_frontend_in(chromium, embedded_server):
    url = embedded_server.url
    frontend = Frontend(sign_up(url=url), f"http://localhost:{embedded_server.port}/healthz")
    page = chromium.new_page()
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))

    page.goto(url + frontend.link())
    page.get_by_role("link", name="Create an account").click()
    page.get_by_label("Username").fill("寿司ロール")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    page.get_by_role("button", name="Allow").wait_for()
    assert complaints == []
    page.get_by_role("button", name="Allow").click()
    page.wait_for_url(f"{frontend.callback}?*")

    answer = dict(parse_qsl(urlsplit(page.url).query))
    assert answer["state"] == "x y&z"
    grant = ok(Client(url).http.post("/oauth/token/", data=frontend.exchange_form(answer["code"])))
    assert Client(url, grant["access_token"]).read("me/")["username"] == "寿司ロール"
