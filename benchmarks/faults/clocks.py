"""Tables that try the clocks: at some nobody must be timed out, and at one somebody must."""

import secrets
import time
from collections.abc import Sequence
from random import Random
from threading import Event

from benchmarks.faults import table
from benchmarks.faults.client import Broken, Client
from benchmarks.faults.table import Played

TURN_SECONDS = 5
IDLE_TURN_SECONDS = 2
_THINKING_SECONDS = 0.5
# What Retry-After asks for. A quicker client would beat the sweep to a deadline that had passed.
_RETRY_SECONDS = 1


class QuickTable:
    """Two people with short turns, who send their move once a second until it is taken."""

    def __init__(self, client: Client, ports: Sequence[int], random: Random) -> None:
        self.people = [client.sign_up(), client.sign_up()]
        self.last_move_sent = 0.0
        """When the last move that was taken was first sent, by the monotonic clock."""
        self._client = client
        self._mover = Client(ports, timeout=_RETRY_SECONDS, pause=_RETRY_SECONDS)
        self._random = random

    def play(self, calm: Event) -> Played:
        """One match. Once the faults are over, it is played out with no more thinking."""
        host, guest = self.people
        key = f"{self._random.getrandbits(64)}"
        match = self._mover.expect("matches/", host, {"turn_seconds": TURN_SECONDS}, key)
        played = Played(match["id"])
        with self._client.watching(played.id, played.heard):
            match = self._mover.expect(f"matches/{played.id}/join/", guest, {})
            while match["status"] == "playing":
                calm.wait(self._random.uniform(0, _THINKING_SECONDS))
                sent, mover = time.monotonic(), self.people[match["to_move"]]
                # No tokens: a turn's moves share its time, and each may first try a dead server.
                match["legal"] |= {"menu": [], "chopsticks": {"give": [], "take": []}}
                match = table.make_move(self._mover, mover, match, played, self._random)
                self.last_move_sent = sent
        return played


class IdleTable:
    """Two people who never move."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self.people = [client.sign_up(), client.sign_up()]

    def time_out(self) -> tuple[Played, float]:
        """A match, and the true seconds that its first turn took to run out. Raises if too few."""
        client, (host, guest) = self._client, self.people
        settings = {"turn_seconds": IDLE_TURN_SECONDS}
        match = client.expect("matches/", host, settings, secrets.token_hex(8))
        played, path = Played(match["id"], keeps_trying=False), f"matches/{match['id']}/"
        with client.watching(played.id, played.heard):
            began = time.monotonic()
            match = client.expect(f"{path}join/", guest, {})
            if match["ply"] == 0:
                table.next_change(client, match)
            if (seconds := time.monotonic() - began) < IDLE_TURN_SECONDS:
                raise Broken(f"{path} timed out after {seconds:.1f} s of {IDLE_TURN_SECONDS}")
            client.call(f"{path}resign/", host, {})  # Refused if the clock has ended it already.
        return played, seconds
