import pytest
from django.test import Client as Browser

from players.models import Player
from players.models.player import FOR_GOOD
from tests.support.clients import PASSWORD
from tests.support.oauth import Frontend, signed_in

ANA = {"username": "ana", "password": PASSWORD}


def test_a_wrong_password_and_a_suspension_are_explained(ana):
    assert "is wrong" in Browser().post("/accounts/login/", ANA | {"password": "no"}).text
    Player.objects.filter(pk=ana.id).update(suspended_until=FOR_GOOD)
    assert "is suspended" in Browser().post("/accounts/login/", ANA).text


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"username": "ANA"}, "is taken"),
        ({"username": "a\0b"}, "Null characters"),
        ({"username": "dara", "password": "password"}, "too common"),
    ],
)
def test_a_refused_sign_up_is_explained(ana, changes, cause):
    assert cause in Browser().post("/accounts/signup/", ANA | changes).text


def test_next_stays_on_this_server(ana):
    assert Browser().post("/accounts/login/?next=https://elsewhere.example/", ANA).url == "/"


def test_signing_in_needs_the_forms_own_token(ana):
    response = Browser(enforce_csrf_checks=True).post("/accounts/login/", ANA)

    assert (response.status_code, "has expired" in response.text) == (403, True)


def test_not_you_leads_back_to_signing_in(ana):
    browser, link = signed_in(ana), Frontend(ana).link()
    assert browser.session.get_expiry_age() == 15 * 60

    page = browser.post("/accounts/logout/", {"next": link}, follow=True)
    assert page.redirect_chain[-1][0].startswith("/accounts/login/?next=/oauth/authorize/")
