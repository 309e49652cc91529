"""The house bots' accounts and turns."""

import logging
from contextlib import suppress
from random import Random
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import connections

from games.bots.easy import best_pick
from games.bots.house import choose_move
from games.bots.roster import HOUSE_BOTS
from games.engine import IllegalMove
from games.errors import MatchNotPlaying, StaleMove
from games.services.play import submit_move
from games.store.load import load_match
from players.models import Player

logger = logging.getLogger(__name__)


def sync_house_bots(using: str, **_: Any) -> None:
    """Give every house bot an account with its current rating. Runs after each `migrate`."""
    if Player._meta.db_table not in connections[using].introspection.table_names():
        return
    for bot in HOUSE_BOTS.values():
        account = Player.objects.using(using).filter(username=bot.name, kind=Player.Kind.HOUSE)
        if not account.update(rating=bot.ratings[2]):
            account.create(
                username=bot.name,
                kind=Player.Kind.HOUSE,
                rating=bot.ratings[2],
                password=make_password(None),
            )


def play_bot_turn(match_id: str, ply: int) -> None:
    """Think with no lock held, then submit like any client. Harmless if late or repeated."""
    match = load_match(match_id).match
    bot, position = match.mover, match.position
    if bot is None or position is None or not bot.is_house or match.ply != ply:
        return
    try:
        move = choose_move(bot.username, position, Random())
    except Exception:
        logger.exception("%s failed in match %s at ply %d", bot.username, match_id, ply)
        move = best_pick(position)
    with suppress(StaleMove, MatchNotPlaying):
        try:
            submit_move(match_id, bot.id, ply, move)
        except IllegalMove:
            logger.exception("%s chose %s in match %s at ply %d", bot.username, move, match_id, ply)
            submit_move(match_id, bot.id, ply, best_pick(position))
