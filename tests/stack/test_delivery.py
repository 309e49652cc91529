"""Real workers deliver, with no command but those that Compose runs."""

import pytest
import standardwebhooks

from devstack.process import wait_for
from tests.stack.support import metric, start_against_bot
from tests.support.clients import PASSWORD, guest, ok, sign_up
from tests.support.delivery import PushBrowser, Receiver


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


def add_webhook(player, url):
    return ok(player.post("me/webhooks/", {"url": url, "types": ["invited"]}), 201)


@pytest.mark.parametrize("form", ["embedded_server", "cluster"])
def test_with_fifty_receivers_hanging_the_rest_deliver_and_bots_play(request, form, receiver):
    url = request.getfixturevalue(form).url
    ana, ben, browser = sign_up(url=url), sign_up(url=url), PushBrowser(f"{receiver.url}/push")
    receiver.answers["/dead"] = receiver.hang
    for _ in range(50):
        add_webhook(ana, f"{receiver.url}/dead")
    webhook = add_webhook(ana, f"{receiver.url}/hook")
    ok(ana.post("me/push/", browser.subscription), 201)
    try:
        match = ben.create(invite=[ana.name])
        wait_for(lambda: len(receiver.requests) >= 52, 60)
        player = guest(url)
        against_bot = start_against_bot(player, "easy")
        assert player.read(f"matches/{against_bot['id']}/turn/?wait=60")["to_move"] == 0
    finally:
        ana.delete("me/", {"password": PASSWORD})  # Or the shared server would go on retrying.

    [signed], [pushed] = receiver.at("/hook"), receiver.at("/push")
    body = standardwebhooks.Webhook(webhook["secret"]).verify(signed.body, dict(signed.headers))
    assert body["data"] == browser.read(pushed)
    assert body["data"]["match"] == match["id"]


def test_a_failure_is_counted_and_retried_unasked(cluster, receiver):
    def retrying():
        return metric(cluster.webs[0], "sushi_deliveries", kind="webhook", state="retrying")

    ana, receiver.answers["/hook"] = sign_up(url=cluster.url), 500
    webhook = add_webhook(ana, f"{receiver.url}/hook")
    ok(ana.post(f"me/webhooks/{webhook['id']}/test/"), 202)
    wait_for(retrying, 60)
    receiver.answers.clear()
    wait_for(lambda: not retrying() and len(receiver.requests) > 1, 60)

    assert len({request.headers["webhook-id"] for request in receiver.requests}) == 1
    assert len({ana.at(web.url).read("me/channels/")["push_key"] for web in cluster.webs}) == 1
