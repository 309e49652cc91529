from tests.support.clients import ok
from tests.support.oauth import Frontend, answer_in

ROLES = """
METHOD PATH                         anonymous stranger seated narrow suspended moderator
GET    me/authorizations/           401       200      200    403f   403s      200
DELETE me/authorizations/{client}/  401       404      204    403f   403s      404
GET    applications/                401       200      200    403f   403s      200
POST   applications/                401       201      201    403f   403s      201
DELETE applications/{client}/       401       404      204    403f   403s      404
"""


def prepare(world):
    frontend = Frontend(world.host)
    world.oauth = frontend.acting_for(world.host)
    world.names["client"] = frontend.id
    world.bodies["POST applications/"] = {
        "name": "Other",
        "redirect_uris": ["https://other.example/"],
    }


def fuzz_values(world, operation, match):
    return {"client_id": lambda: _client_id(world)}


def _client_id(world):
    """Of an application that Ana has both registered and let in."""
    frontend = Frontend(world.ana)
    world.browser.get("/accounts/login/")
    world.submit("/accounts/login/", world.credentials)
    consent = world.submit("/oauth/authorize/", {**frontend.request(), "allow": "yes"})
    form = frontend.exchange_form(answer_in(consent)["code"])
    ok(world.browser.post("/oauth/token/", data=form))
    return frontend.id
