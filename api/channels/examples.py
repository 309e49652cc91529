from api.schema.examples import TIME

_KEY = "BIodySMzrj2c6SugdQfOSNkUQLwLEJNHIP636ctT6rsw4sPZV6VaEWRMyLvCHVyzNQ0zJDlt2K1e_eWqfwCZFTY"
_ENDPOINT = "https://push.example/send/4f1c9a"
_TYPES = ["invited", "your_turn", "time_low"]
_REQUEST = {"url": "https://frontend.example/hook", "types": _TYPES}
_WEBHOOK = {"id": "3", **_REQUEST, "application": None, "active": True, "created_at": TIME}
_MESSAGE = {"message_id": "msg_6d1f0b7c52e94a38b0c47e15"}

SHAPES = {
    "Channels": {"mail": ["time_low"], "push": _TYPES, "push_key": _KEY},
    "ChannelsChange": {"mail": ["time_low"], "push": _TYPES},
    "NewPushSubscription": {
        "endpoint": _ENDPOINT,
        "expirationTime": None,
        "keys": {"p256dh": _KEY, "auth": "c2l4dGVlbiBieXRlcyBvaw"},
    },
    "PushEndpoint": {"endpoint": _ENDPOINT},
    "PushSubscription": {"endpoint": _ENDPOINT, "created_at": TIME},
    "WebhookRequest": _REQUEST,
    "Webhook": _WEBHOOK,
    "NewWebhook": {**_WEBHOOK, "secret": "whsec_shown-only-this-once"},
    "WebhookTrial": _MESSAGE,
    "WebhookAttempt": {
        **_MESSAGE,
        "type": "your_turn",
        "attempt": 1,
        "at": TIME,
        "status": 204,
        "error": None,
        "retry_at": None,
    },
}
