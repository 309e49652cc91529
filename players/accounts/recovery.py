"""Mailing the link that resets a forgotten password."""

import logging
from collections import defaultdict
from contextlib import suppress

from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.db.models import Value
from django.db.models.functions import Lower
from django.template.loader import render_to_string
from django.utils.http import urlsafe_base64_encode

from common import limits
from common.errors import RateLimited
from players.accounts import allowances
from players.accounts.allowances import Meter
from players.models import Player

logger = logging.getLogger(__name__)

# Addresses are not verified, so anybody may claim one. The oldest claims get the mail.
_MOST_ACCOUNTS = 20


def send_links(email: str, reset_url: str) -> None:
    """Mail a link under `reset_url` for each account that has this address, in any letter case."""
    accounts = Player.objects.exclude(email="").alias(mailbox=Lower("email"))
    accounts = accounts.filter(mailbox=Lower(Value(email)), is_active=True).order_by("pk")
    # A link goes only to its account's own spelling, which may be a mailbox of its own.
    links: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for player in accounts[:_MOST_ACCOUNTS]:
        links[player.email].append((player.username, reset_url + _link_tail(player)))
    # The asker is told nothing either way, or they would learn who has an account.
    with suppress(RateLimited):
        for recipient, theirs in links.items():
            allowances.spend(Meter(limits.RESET_MAILS, email.lower()))
            _send(recipient, render_to_string("players/reset_mail.txt", {"links": theirs}))


def _send(recipient: str, body: str) -> None:
    try:
        send_mail("Reset your sushi-roll password", body, None, [recipient])
    except (OSError, ValueError) as error:
        # The kind of error only: its text can hold the address.
        logger.error("A reset mail was not sent (%s). Check EMAIL_URL.", type(error).__name__)


def _link_tail(player: Player) -> str:
    uid = urlsafe_base64_encode(str(player.pk).encode())
    return f"{uid}/{default_token_generator.make_token(player)}/"
