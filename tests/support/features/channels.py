"""Nothing may be sent to a generated or an example address. So whoever registers one is a fresh
player, who gets no notice, and Ana's webhooks lead back to the server under test."""

from tests.support.clients import PASSWORD, ok, sign_up
from tests.support.delivery import PushBrowser

# These tests' settings name no mail server, so nobody can have a link sent.
ROLES = """
METHOD PATH                               anonymous stranger seated narrow suspended moderator
GET    me/channels/                       401       200      200    403f   403s      200
PATCH  me/channels/                       401       200      200    403f   403s      200
POST   me/push/                           401       201      201    403f   403s      201
DELETE me/push/                           401       204      204    403f   403s      204
POST   me/email/confirmation/             401       403f     403f   403f   403s      403f
GET    me/webhooks/                       401       200      200    403f   403s      200
POST   me/webhooks/                       401       201      201    403f   403s      201
DELETE me/webhooks/{webhook}/             401       404      204    403f   403s      404
POST   me/webhooks/{webhook}/test/        401       404      202    403f   403s      404
GET    me/webhooks/{webhook}/deliveries/  401       404      200    403f   403s      404
"""


def _with_an_address(url):
    player = sign_up(url=url)
    ok(player.post("me/email/", {"email": f"{player.name}@mail.example", "password": PASSWORD}))
    return player


FUZZ_CALLERS = {
    "createWebhook": sign_up,
    "subscribeToPush": sign_up,
    "confirmEmail": _with_an_address,
}


def prepare(world):
    webhook = {"url": "https://frontend.example/hook"}
    subscription = PushBrowser("https://push.example/1").subscription
    world.names["webhook"] = ok(world.host.post("me/webhooks/", webhook), 201)["id"]
    world.bodies |= {
        "PATCH me/channels/": {"mail": ["your_turn"]},
        "POST me/push/": subscription,
        "DELETE me/push/": subscription,
        "POST me/webhooks/": webhook,
    }


def fuzz_values(world, operation, match):
    webhook = {"url": f"{world.url}/healthz", "types": ["moderation"]}
    return {"webhook_id": lambda: ok(world.ana.post("me/webhooks/", webhook), 201)["id"]}
