import unicodedata
from datetime import timedelta
from urllib.parse import quote

import pytest
from django.utils import timezone

from players.models import Token
from tests.support.clients import PASSWORD, Client, guest, ok, refused, sign_up


def test_a_new_player(db):
    ana = sign_up("ana")
    expected = {"kind": "human", "rating": 1500, "rated_matches": 0, "provisional": True}
    assert ana.player.items() >= expected.items()
    assert Client().read("players/ana/") == ana.player
    assert ana.read("me/").items() >= (ana.player | {"online": False}).items()
    assert sign_up("r2", bot=True).player["kind"] == "bot"


def test_a_guest(db):
    visitor = guest()
    assert (visitor.read("me/")["kind"], visitor.name[:6]) == ("guest", "guest-")
    refused(
        Client().post("tokens/", {"username": visitor.name, "password": "!"}),
        401,
        "invalid_credentials",
    )


@pytest.mark.parametrize("name", ["Renée", "Rene\u0301e", "すし", "j.doe", "Straße", "हिन्दी"])
def test_names_are_one_whatever_their_case_or_form(anonymous, name):
    player = sign_up(name)
    assert player.name == unicodedata.normalize("NFC", name)
    for spelling in (name.upper(), unicodedata.normalize("NFD", name)):
        assert anonymous.read(f"players/{quote(spelling)}")["id"] == player.player["id"]
        credentials = {"username": f" {spelling} ", "password": PASSWORD}
        assert (
            "username" in refused(anonymous.post("players/", credentials), 400, "invalid")["errors"]
        )
        assert ok(anonymous.post("tokens/", credentials), 201)["token"]


@pytest.mark.parametrize(
    "name",
    ["a", "a" * 31, "_ana", ".ana", "a b", "a/b", "<b>", "🍣🍣", "EASY", "expert", "Guest-1"],
)
def test_refused_names(anonymous, name):
    refusal = anonymous.post("players/", {"username": name, "password": PASSWORD})
    assert list(refused(refusal, 400, "invalid")["errors"]) == ["username"]


@pytest.mark.parametrize("password", ["", "short", "password"])
def test_refused_passwords(anonymous, password):
    refusal = anonymous.post("players/", {"username": "ana", "password": password})
    assert list(refused(refusal, 400, "invalid")["errors"]) == ["password"]


@pytest.mark.parametrize("name", ["ana", "nobody", "easy"])
def test_wrong_credentials_all_look_alike(ana, anonymous, name):
    refusal = anonymous.post("tokens/", {"username": name, "password": "not the password"})
    refused(refusal, 401, "invalid_credentials")


def test_tokens_are_stored_hashed_listed_and_revoked(ana, ben):
    issued = ok(
        Client().post("tokens/", {"username": "ana", "password": PASSWORD, "name": "cli"}), 201
    )
    listed = ana.read_all("tokens/?limit=1")
    assert [(token["name"], token["current"]) for token in listed] == [("cli", False), ("", True)]
    assert issued["token"] not in str(listed) + str(list(Token.objects.values()))
    refused(ben.delete(f"tokens/{issued['id']}/"), 404, "not_found")
    assert ana.delete(f"tokens/{issued['id']}/").status_code == 204
    refused(Client(token=issued["token"]).get("me/"), 401, "not_authenticated")


def test_a_token_expires(ana):
    body = {"username": "ana", "password": PASSWORD, "expires_in": 60}
    brief = Client(token=ok(Client().post("tokens/", body), 201)["token"])
    assert brief.read("me/")["username"] == "ana"
    Token.objects.exclude(expires_at=None).update(expires_at=timezone.now() - timedelta(seconds=1))
    refused(brief.get("me/"), 401, "not_authenticated")
