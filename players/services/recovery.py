"""Mailing the link that resets a forgotten password."""

import logging
from contextlib import suppress

from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.db.models.functions import Lower
from django.template.loader import render_to_string
from django.utils.http import urlsafe_base64_encode

from players import limits
from players.errors import RateLimited
from players.models import Player
from players.services import allowances
from players.services.allowances import Meter

logger = logging.getLogger(__name__)

# Addresses are not verified, so anybody may claim one. The oldest claims get the mail.
_ACCOUNTS_IN_A_MAIL = 20


def send_links(email: str, reset_url: str) -> None:
    """Send one mail, with a link under `reset_url` for each account that has this address."""
    accounts = Player.objects.exclude(email="").alias(mailbox=Lower("email"))
    accounts = accounts.filter(mailbox=email.lower(), is_active=True).order_by("pk")
    players = list(accounts[:_ACCOUNTS_IN_A_MAIL])
    if not players:
        return
    links = [(player.username, reset_url + _link_tail(player)) for player in players]
    body = render_to_string("players/reset_mail.txt", {"links": links})
    # The asker is told nothing either way, or they would learn who has an account.
    with suppress(RateLimited):
        allowances.spend(Meter(limits.RESET_MAILS, email.lower()))
        try:
            send_mail("Reset your sushi-roll password", body, None, [players[0].email])
        except OSError as error:
            logger.error("The mail server took no reset mail: %s", type(error).__name__)


def _link_tail(player: Player) -> str:
    uid = urlsafe_base64_encode(str(player.pk).encode())
    return f"{uid}/{default_token_generator.make_token(player)}/"
