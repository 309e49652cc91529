"""What must be true once the matches are over."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from benchmarks.faults.client import Account, Client, Json
from benchmarks.faults.table import Played
from devstack.process import wait_for
from devstack.service import manage
from games.engine.events import MOVE_TYPES


def violations(
    client: Client, env: Mapping[str, str], accounts: Sequence[Account], matches: Sequence[Played]
) -> Iterator[str]:
    stored = {
        m["id"] for account in accounts for m in client.every(f"matches/?player={account.name}")
    }
    if strays := stored - {played.id for played in matches}:
        yield f"matches were opened and not played out: {sorted(strays)}"
    for played in matches:
        match = _settled(client, played.id)
        for problem in match_violations(
            played, match, client.every(f"matches/{played.id}/events/")
        ):
            yield f"match {played.id}: {problem}"
    audit = manage(env, "audit")
    if audit.returncode:
        yield f"audit: {audit.stdout}{audit.stderr}"


def match_violations(played: Played, match: Json, events: list[Json]) -> Iterator[str]:
    if match["status"] != "finished":
        yield f"it is {match['status']}"
    if match["rating_status"] == "pending":
        yield "it was never rated"
    if played.heard != events:
        yield f"its stream said {[event['seq'] for event in played.heard]} of {len(events)} events"
    people = {seat["seat"] for seat in match["seats"] if seat["kind"] != "house"}
    stored = [
        e for e in events if e["type"] in MOVE_TYPES and e["seat"] in people and not e["auto"]
    ]
    for move in played.acknowledged:
        if (copies := sum(move.items() <= event.items() for event in stored)) != 1:
            yield f"{move} was acknowledged, and is stored {copies} times"
    if played.keeps_trying and (lost := [e["ply"] for e in events if e.get("auto") == "timeout"]):
        yield f"a client that kept trying to move was timed out, at plies {lost}"
    if len(stored) > len(played.acknowledged):
        yield f"{len(stored)} moves are stored, but {len(played.acknowledged)} were acknowledged"


def _settled(client: Client, match_id: str) -> Json:
    path = f"matches/{match_id}/"
    with suppress(TimeoutError):
        wait_for(lambda: client.expect(path)["rating_status"] != "pending")
    return client.expect(path)
