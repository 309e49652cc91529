import pytest
from django.utils import timezone

from players.models import Delivery, PushSubscription, Webhook, WebhookAttempt
from tests.support.clients import ok
from tests.support.delivery import tell
from tests.support.jobs import drain_outbox
from tests.support.moderators import REASON, logged, on_player, words
from tests.support.oauth import Frontend


def add_webhook(owner, host="hooks.example", **fields):
    url = f"https://{host}/private-path?key=private-query"
    return ok(owner.post("me/webhooks/", {"url": url, **fields}), 201)


@pytest.mark.parametrize(("status", "shown"), [(410, "Answered 410"), (None, "Not reached")])
def test_a_players_page_shows_hosts_and_health_and_no_secret(mia, ana, ben, status, shown):
    own = add_webhook(ana)
    shared = add_webhook(ana, "chat.example", application=Frontend(ana).id)
    add_webhook(ben, "other.example")
    Webhook.objects.filter(pk=own["id"]).update(active=False)
    for answer, error in (500, "Failed."), (status, "Failed."), (200, ""):
        WebhookAttempt.objects.create(
            webhook_id=own["id"], number=1, at=timezone.now(), status=answer, error=error
        )
    PushSubscription.objects.create(player_id=ana.id, endpoint="https://push.example/private-path")

    page = mia.read(on_player(ana))

    assert f"hooks.example This player Switched off {shown}" in words(page)
    assert "chat.example The players of Belt Watcher Active None lately" in words(page)
    assert "1 push subscription." in words(page)
    for hidden in own["secret"], shared["secret"], "private-path", "private-query", "other.example":
        assert hidden not in page


def test_removing_webhooks_stops_what_waits_and_is_logged_and_told(mia, ana, ben):
    add_webhook(ana)
    add_webhook(ana, application=Frontend(ana).id)
    kept = add_webhook(ben)
    tell(ana)
    assert Delivery.objects.exists()

    page = mia.do(on_player(ana, "remove-webhooks"))
    drain_outbox()

    assert "Removed the webhooks of ana (2 in all)" in page
    assert [str(webhook.pk) for webhook in Webhook.objects.all()] == [str(kept["id"])]
    assert not Delivery.objects.exists()
    told = ana.read_all("me/notices/")[-1]
    assert (told["type"], told["text"]) == ("moderation", "A moderator has removed your webhooks.")
    assert REASON not in str(told)
    assert mia.send(on_player(ana, "remove-webhooks")).status_code == 403
    assert logged() == ["webhooks"]
