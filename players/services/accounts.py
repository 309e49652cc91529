"""Creating accounts and checking passwords."""

import secrets

from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from players import usernames
from players.errors import Invalid, InvalidCredentials, Suspended
from players.models import Player


def register(username: str, password: str, *, bot: bool = False) -> Player:
    player = Player(
        username=usernames.validate(username),
        kind=Player.Kind.BOT if bot else Player.Kind.HUMAN,
    )
    set_password(player, password)
    save_name(player)
    return player


def register_guest() -> Player:
    name = usernames.GUEST_PREFIX + secrets.token_hex(6)
    return Player.objects.create(
        username=name, kind=Player.Kind.GUEST, password=make_password(None)
    )


def sign_in(username: str, password: str) -> Player:
    player = Player.objects.named(username).filter(is_active=True).first()
    if player is None or not player.check_password(password):
        raise InvalidCredentials("The username or the password is wrong.")
    if player.is_suspended:
        raise Suspended("This account is suspended.")
    return player


def set_password(player: Player, password: str) -> None:
    try:
        validate_password(password, player)
    except ValidationError as error:
        raise Invalid("password", " ".join(error.messages), "weak") from error
    player.set_password(password)


def save_name(player: Player) -> None:
    """Save a new or renamed player. The unique index decides races for a name."""
    try:
        with transaction.atomic():
            player.save()
    except IntegrityError as error:
        raise Invalid("username", "That name is taken. Choose another.", "taken") from error
