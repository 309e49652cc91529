"""The test stands in for the worker. tests/config/test_public_server.py has a real one."""

import re
from urllib.parse import urlsplit

import pytest
from django.test import Client as Browser

from common import limits
from games import tasks
from tests.support import jobs
from tests.support.clients import PASSWORD, Client, ok, refused
from tests.support.delivery import deliver
from tests.support.oauth import Frontend

NEW = "a brand new password"
EMAIL = "ana@mail.example"


@pytest.fixture(autouse=True)
def _mail_server(settings, ana):
    settings.EMAIL_URL = "smtp://mail.example"
    ok(ana.post("me/email/", {"email": EMAIL, "password": PASSWORD}))


@pytest.fixture
def links(mailoutbox):
    def ask(email=EMAIL):
        mailoutbox.clear()
        tasks.send_reset_mail(email, "http://testserver/accounts/reset/")
        deliver()
        return [urlsplit(url).path for m in mailoutbox for url in re.findall(r"http\S+", m.body)]

    return ask


def choose(link, password=NEW, again=None):
    browser = Browser()
    form = browser.get(link)
    fields = {"new_password1": password, "new_password2": again or password}
    return browser.post(form.headers.get("Location", link), fields, follow=True).text


def test_a_reset_works_once_and_revokes_every_token(ana, links):
    app = Frontend(ana).acting_for(ana)
    [link] = links("ANA@Mail.Example")

    assert "too common" in choose(link, "password")
    assert "differ" in choose(link, again="something else")
    assert "is changed" in choose(link)
    for client in (ana, app):
        refused(client.get("me/"), 401, "not_authenticated")
    assert "no longer works" in choose(link, "yet another password")
    ok(Client().post("tokens/", {"username": "ana", "password": NEW}), 201)


def test_removing_the_address_ends_its_links(ana, links):
    [link] = links()
    ok(ana.post("me/email/", {"email": "", "password": PASSWORD}))

    assert "no longer works" in choose(link)
    assert links() == links("") == []


def test_a_mailbox_gets_few_mails_however_many_accounts_claim_it(ben, links, settings):
    ok(ben.post("me/email/", {"email": EMAIL, "password": PASSWORD}))
    settings.RATE_LIMITS = True

    assert [len(links()) for _ in range(6)] == [2, 2, 2, 2, 2, 0]


def test_a_link_goes_only_to_its_accounts_own_spelling(ben, links, mailoutbox):
    ok(ben.post("me/email/", {"email": EMAIL.upper(), "password": PASSWORD}))
    links()

    sent = [(mail.to, re.findall(r"password for (\w+),", mail.body)) for mail in mailoutbox]
    assert sent == [([EMAIL], ["ana"]), ([EMAIL.upper()], ["ben"])]


def test_asking_tells_nothing_and_is_limited(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "RESET_REQUESTS", limits.RESET_REQUESTS._replace(most=2))
    asked = (EMAIL, "nobody@mail.example", EMAIL)
    known, unknown, third = (Browser().post("/accounts/reset/", {"email": e}) for e in asked)

    assert (known.status_code, known.text) == (200, unknown.text)
    assert (third.status_code, "Retry-After" in third.headers) == (429, True)


def test_with_no_mail_server_the_pages_say_so(settings):
    assert "Forgot" in Browser().get("/accounts/login/").text
    settings.EMAIL_URL = ""

    assert "Forgot" not in Browser().get("/accounts/login/").text
    assert "sends no mail" in Browser().get("/accounts/reset/").text


def test_links_begin_with_the_public_url(settings, mailoutbox):
    settings.PUBLIC_URL = "https://sushi.example"
    jobs.forget_all()
    Browser().post("/accounts/reset/", {"email": EMAIL})
    jobs.run_next("thinking")
    deliver()

    assert "\nhttps://sushi.example/accounts/reset/" in mailoutbox[0].body
