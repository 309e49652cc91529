import json
import re
import time

import pytest
from django.utils import timezone
from jwcrypto import jwk, jwt

from players.delivery import push_crypto
from players.models import Delivery, PushKey, PushSubscription, Token
from tests.support.clients import PASSWORD, guest, ok, refused
from tests.support.delivery import PushBrowser, deliver, pass_time, tell


@pytest.fixture
def browser(ana, receiver):
    browser = PushBrowser(f"{receiver.url}/push")
    ok(ana.post("me/push/", browser.subscription), 201)
    return browser


def test_a_push_is_the_notice_encrypted_and_proves_its_sender(
    ana, ben, browser, receiver, settings
):
    settings.PUBLIC_URL = "https://sushi.example"
    ok(ana.post("me/push/", browser.subscription), 201)
    ben.create(invite=["ana"])
    deliver()

    [request] = receiver.requests
    assert [browser.read(request)] == ana.read("me/notices/")["results"]
    assert (request.headers["Content-Encoding"], request.headers["TTL"]) == ("aes128gcm", "86400")
    proof, key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", request.headers["Authorization"]).groups()
    assert key == ana.read("me/channels/")["push_key"] == ben.read("me/channels/")["push_key"]
    point = push_crypto.decode(key)
    x, y = push_crypto.encode(point[1:33]), push_crypto.encode(point[33:])
    verified = jwt.JWT(jwt=proof, key=jwk.JWK(kty="EC", crv="P-256", x=x, y=y), algs=["ES256"])
    claims = json.loads(verified.claims)
    assert (claims["aud"], claims["sub"]) == (receiver.url, "https://sushi.example")
    assert 0 < claims["exp"] - time.time() < 86400


def test_the_key_is_in_the_database_and_owes_nothing_to_the_secret_key(ana, settings):
    key = ana.read("me/channels/")["push_key"]
    settings.SECRET_KEY = "another, as after a restore"

    assert ana.read("me/channels/")["push_key"] == key
    assert push_crypto.public_key_of(PushKey.objects.get().private_key) == key


def test_only_the_chosen_types_are_pushed(ana, browser, receiver):
    before = ana.read("me/channels/")
    assert (before["mail"], len(before["push"])) == ([], 12)
    ok(ana.request("PATCH", "me/channels/", before | {"push": ["Moderation", "moderation"]}))
    after = ok(ana.request("PATCH", "me/channels/", {"mail": ["invited"]}))
    tell(ana)
    tell(ana, "moderation")
    deliver()

    assert after == before | {"mail": ["invited"], "push": ["moderation"]}
    assert [browser.read(request)["type"] for request in receiver.requests] == ["moderation"]
    refused(ana.request("PATCH", "me/channels/", {"push": ["nonsense"]}), 400, "invalid")


@pytest.mark.parametrize(("status", "tries"), [(404, 1), (410, 1), (429, 2), (500, 2)])
def test_a_subscription_that_is_gone_is_deleted(ana, browser, receiver, status, tries):
    receiver.answers["/push"] = status
    tell(ana)
    deliver()
    pass_time(5)
    deliver()

    assert len(receiver.requests) == tries
    assert PushSubscription.objects.exists() == Delivery.objects.exists() == (tries == 2)


ENDINGS = {
    "unsubscribing": lambda ana, browser: ana.delete("me/push/", browser.subscription),
    "signing out": lambda ana, browser: ana.delete("tokens/current/"),
    "expiry": lambda ana, browser: Token.objects.update(expires_at=timezone.now()),
    "password": lambda ana, browser: ana.post(
        "me/password/", {"password": PASSWORD, "new_password": PASSWORD + "!"}
    ),
    "deletion": lambda ana, browser: ana.delete("me/", {"password": PASSWORD}),
    "the next user": lambda ana, browser: ok(guest().post("me/push/", browser.subscription), 201),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_browser_gets_nothing_after(ana, browser, receiver, ending):
    tell(ana)
    assert Delivery.objects.exists()
    ENDINGS[ending](ana, browser)
    tell(ana)
    deliver()

    assert (receiver.requests, Delivery.objects.count()) == ([], 0)


def test_nobody_else_can_unsubscribe_it_and_the_oldest_makes_way(ana, ben, browser, receiver):
    ben.delete("me/push/", browser.subscription)
    assert PushSubscription.objects.count() == 1

    for number in range(10):
        ok(ana.post("me/push/", PushBrowser(f"{receiver.url}/{number}").subscription), 201)
    assert PushSubscription.objects.count() == 10
    assert not PushSubscription.objects.filter(endpoint__endswith="/push").exists()


def test_a_bad_subscription_is_refused(ana):
    good = PushBrowser("https://push.example/1").subscription
    off_the_curve = push_crypto.encode(b"\x04" + bytes(64))
    for field, change in [
        ("endpoint", {"endpoint": "https://192.168.0.1/"}),
        ("endpoint", {"endpoint": "https://push.example/すし"}),
        ("keys", {"keys": good["keys"] | {"p256dh": off_the_curve}}),
        ("keys", {"keys": good["keys"] | {"auth": "c2hvcnQ"}}),
        ("keys", {"keys": good["keys"] | {"auth": "すし"}}),
    ]:
        assert field in str(refused(ana.post("me/push/", good | change), 400, "invalid")["errors"])
