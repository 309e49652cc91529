"""One match, played by every person in it, with a note of what the service acknowledged."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from threading import Event

from benchmarks.faults.client import PATIENCE_SECONDS, Account, Broken, Client, Json
from benchmarks.faults.notices import SLOW_TURN_SECONDS

BOTS = ("random", "easy", "easy", "medium", "hard", "expert")
# With none, play would take all the processor, and every restart would be slow.
_THINKING_SECONDS = 0.1
_OVERTAKEN = ("stale_move", "match_not_playing")


@dataclass
class Played:
    id: str
    acknowledged: list[Json] = field(default_factory=list)
    """The moves answered with 200, each with its seat."""
    heard: list[Json] = field(default_factory=list)
    keeps_trying: bool = True
    """Nobody in it left a turn to the clock on purpose."""


def play(client: Client, accounts: Sequence[Account], random: Random, calm: Event) -> Played:
    """Mostly rated, with house bots. In some, a person resigns or leaves it to the clock."""
    fate = random.choices(("completed", "resigned", "deserted"), (8, 1, 1))[0]
    people = random.sample(accounts, random.choice((1, 2, 2)))
    bots = random.choices(BOTS, k=random.randint(2 - len(people), 1))
    settings = {"seat_count": len(people) + len(bots), "bots": bots, "rated": fate != "deserted"}
    turn_seconds = random.choice((60, 60, 60, SLOW_TURN_SECONDS))
    settings["turn_seconds"] = 1 if fate == "deserted" else turn_seconds
    settings["invite"] = [person.name for person in people[1:] if random.random() < 0.3]
    match = client.expect("matches/", people[0], settings, key=f"{random.getrandbits(64)}")
    played = Played(match["id"], keeps_trying=fate != "deserted")
    with client.watching(played.id, played.heard):
        for person in people[1:]:
            match = client.expect(f"matches/{played.id}/join/", person, {})
        leaves_at = random.randrange(30)
        while match["status"] == "playing":
            mover_id = match["seats"][match["to_move"]]["player_id"]
            mover = next((person for person in people if person.id == mover_id), None)
            leaving = mover == people[0] and match["ply"] >= leaves_at
            if mover is None or (leaving and fate == "deserted"):
                match = next_change(client, match)
            elif leaving and fate == "resigned":
                match = client.expect(f"matches/{played.id}/resign/", mover, {})
            else:
                calm.wait(random.uniform(0, _THINKING_SECONDS))
                match = make_move(client, mover, match, played, random)
    return played


def make_move(client: Client, mover: Account, match: Json, played: Played, random: Random) -> Json:
    move = {"ply": match["ply"], **_choose(match["legal"], random)}
    answer = client.call(f"matches/{played.id}/moves/", mover, move)
    if answer.status == 200:
        played.acknowledged.append({**move, "seat": match["to_move"]})
        return answer.body
    # The clock may have moved first. If it was our own earlier attempt, the checks will show it.
    if answer.body["code"] not in _OVERTAKEN:
        raise Broken(f"match {played.id} answered {answer.body} to {move}")
    return client.expect(f"matches/{played.id}/")


def _choose(legal: Json, random: Random) -> Json:
    swap = legal["chopsticks"]
    if legal["menu"] and random.random() < 0.1:
        return {"type": "menu", "dice": [random.choice(legal["menu"])]}
    if swap["give"] and swap["take"] and random.random() < 0.1:
        return {"type": "chopsticks", **{side: random.choice(swap[side]) for side in swap}}
    return {"type": "pick", "die": random.choice(legal["pick"])}


def next_change(client: Client, match: Json) -> Json:
    path = f"matches/{match['id']}/"
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not client.expect(f"{path}events/?after={match['seq']}&wait=10")["results"]:
        if time.monotonic() > deadline:
            raise Broken(f"match {match['id']} is stuck at ply {match['ply']}")
    return client.expect(path)
