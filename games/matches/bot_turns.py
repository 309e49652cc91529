"""Asking the workers for house bots' turns.

A queue holds one message for each player who waits for a bot, however many matches they have. It
is good for one move, and is then sent again to the back, so players are served in turn.
"""

from common import jobs


def request(creator_id: int | None, *, slow: bool) -> None:
    jobs.enqueue("games.play_bot_turns", creator_id, slow, queue="thinking" if slow else "default")
