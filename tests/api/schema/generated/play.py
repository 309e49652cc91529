"""A whole match through the generated Python client alone. Prints the event types that it met."""

import json
import sys

from sushi_client import AuthenticatedClient, Client, models
from sushi_client.api.accounts import create_guest
from sushi_client.api.actions import make_move
from sushi_client.api.live import list_events, wait_for_turn
from sushi_client.api.matches import create_match
from sushi_client.api.records import export_records, get_record

url = sys.argv[1]
welcome = create_guest.sync(client=Client(url))
client = AuthenticatedClient(url, welcome.token, raise_on_unexpected_status=True)
match = create_match.sync(
    client=client, body=models.NewMatch(bots=[models.NewMatchBotsItem.EASY]), idempotency_key="one"
)

stale = make_move.sync(match.id, client=client, body=models.PickMove(999, "pick", 0))
assert isinstance(stale, models.Problem)
assert stale.code == "stale_move"

while (match := wait_for_turn.sync(match.id, client=client)).status is models.MatchStatus.PLAYING:
    legal = match.legal
    if legal.menu:
        move = models.MenuMove(match.ply, "menu", legal.menu)
    elif legal.chopsticks.take:
        give, take = legal.chopsticks.give[0], legal.chopsticks.take[0]
        move = models.ChopsticksMove(match.ply, "chopsticks", give, take)
    else:
        move = models.PickMove(match.ply, "pick", legal.pick[0])
    assert isinstance(make_move.sync(match.id, client=client, body=move), models.Match)

assert match.end_reason is models.EndReason.COMPLETED
record = get_record.sync(match.id, client=client)
assert [seat.score for seat in record.result] == [seat.score for seat in match.result]
assert json.loads(export_records.sync(welcome.player.username, client=client))["id"] == match.id

# What a later server might send: a new field, and a new type of event.
page = list_events.sync(match.id, client=client, limit=1).to_dict()
page["results"][0]["theme"] = "night"
page["results"].append({"seq": 2, "at": "2027-01-02T10:00:00Z", "type": "chat", "text": "Hello"})
created, unknown = models.EventPage.from_dict(page).results
assert isinstance(created, models.CreatedEvent)

print(json.dumps(sorted({type(event).__name__ for event in [*record.events, unknown]})))
