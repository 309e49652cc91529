"""A third-party frontend, and a person's browser, going through OAuth in this process."""

import base64
import hashlib
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.test import Client as Browser

from tests.support.clients import PASSWORD, Client, ok

CALLBACK = "https://frontend.example/callback"
VERIFIER = "a-verifier-of-at-least-forty-three-characters"
CHALLENGE = base64.urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest()).decode()[:43]


def signed_in(player):
    browser = Browser()
    form = {"username": player.name, "password": PASSWORD}
    assert browser.post("/accounts/login/", form).status_code == 302
    return browser


def answer_in(response):
    """The parameters with which a browser is sent back to the frontend."""
    assert response.status_code == 302, response.content
    return dict(parse_qsl(urlsplit(response.headers["Location"]).query))


class Frontend:
    def __init__(self, author, callback=CALLBACK, name="Belt Watcher"):
        body = {"name": name, "redirect_uris": [callback]}
        self.id = ok(author.post("applications/", body), 201)["client_id"]
        self.callback = callback

    def request(self, **changes):
        parameters = {
            "response_type": "code",
            "client_id": self.id,
            "redirect_uri": self.callback,
            "scope": "read play",
            "state": "x y&z",
            "code_challenge": CHALLENGE,
            "code_challenge_method": "S256",
            **changes,
        }
        return {name: value for name, value in parameters.items() if value is not None}

    def link(self, **changes):
        return f"/oauth/authorize/?{urlencode(self.request(**changes))}"

    def code(self, player, **changes):
        consent = {**self.request(**changes), "allow": "yes"}
        return answer_in(signed_in(player).post("/oauth/authorize/", consent))["code"]

    def call(self, path, **form):
        body = urlencode({"client_id": self.id, **form})
        return Browser().post(path, body, "application/x-www-form-urlencoded")

    def exchange_form(self, code):
        return {
            "grant_type": "authorization_code",
            "client_id": self.id,
            "code": code,
            "redirect_uri": self.callback,
            "code_verifier": VERIFIER,
        }

    def exchange(self, code, **changes):
        return self.call("/oauth/token/", **self.exchange_form(code) | changes)

    def refresh(self, client, **more):
        form = {"grant_type": "refresh_token", "refresh_token": client.refresh_token, **more}
        return self.call("/oauth/token/", **form)

    def acting_for(self, player, **changes):
        """An API client with an access token of the player's."""
        return holding(ok(self.exchange(self.code(player, **changes))), player)


def holding(grant, player):
    client = Client(token=grant["access_token"], player=player.player)
    client.refresh_token = grant["refresh_token"]
    return client
