"""Uses the service as its players would, and prints what they were told.

Only the release runs this, so every import means the release's module, `tests.support` included.
No worker runs: what the script does not do in a worker's place stays pending.
"""

import json
import os
import sys

import django
from django.conf import settings
from django.utils import timezone

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()
settings.ALLOWED_HOSTS = ["testserver"]
settings.WHITENOISE_AUTOREFRESH = True  # Or each request would list every static file.

from games.services import clocks, moderation, sanctions, staff  # noqa: E402
from players.services import tokens  # noqa: E402
from players.services.mandate import Mandate  # noqa: E402

from games import tasks  # noqa: E402
from games.models import Analysis  # noqa: E402
from players.models import Player  # noqa: E402
from tests.support.clients import PASSWORD, guest, ok, sign_up  # noqa: E402
from tests.support.matches import finished, start, step, won_by_resignation  # noqa: E402


def played_until(match, players, *, ply, seat):
    while match["ply"] < ply or match["to_move"] != seat:
        match = step(match, players)
    return match


def analysed(player, match):
    ok(player.act(match, "analysis"), 202)
    pending = Analysis.objects.filter(match__public_id=match["id"], report__isnull=True)
    # In the queue's place, which would first finish an analysis that an earlier run left pending.
    while pending.update(slice_sent_at=timezone.now()):
        tasks.analyse(match["id"], pending.get().slice_number)
    return match


def keyed(player, path, body):
    headers = {"Idempotency-Key": f"key for {path}"}
    match = player.post(path, body, headers).json()
    return {"path": path, "body": body, "headers": headers, "id": match["id"]}


# Nothing that happens after the upgrade changes what Ana and Ben have finished.
names = ("ana", "ben", "cleo", "dev", "mod")
players = {name: sign_up(f"{name}-{sys.argv[1]}") for name in names} | {"guest": guest()}
ana, ben, cleo, dev, mod, visitor = players.values()

matches = {
    "completed": analysed(ana, finished(ana, ben, rated=True)),
    "resigned": won_by_resignation(ben, ana, rated=True),
    "voided": won_by_resignation(ana, ben, rated=True),
    "person_due": played_until(start(cleo, dev, rated=True), [cleo, dev], ply=20, seat=1),
    "bot_due": played_until(start(visitor, bots=["easy"]), [visitor], ply=20, seat=1),
    "invitation": cleo.create(invite=[dev.name]),
    "rating_pending": ok(dev.act(start(cleo, dev, rated=True), "resign")),
    "analysis_pending": finished(visitor, bots=["easy"]),
    "deserted": start(cleo, dev, turn_seconds=1),
}
ok(visitor.act(matches["analysis_pending"], "analysis"), 202)
requests = [
    keyed(ana, "matches/", {"seat_count": 4, "bots": ["easy"], "invite": [ben.name]}),
    keyed(ana, "queue/", {"seat_count": 5, "rated": True, "turn_seconds": 86_400}),
]

ok(ben.post("me/blocks/", {"username": dev.name}), 201)
ok(ben.post("reports/", {"player": dev.name, "reason": "Très impoli,\n<b>twice</b>"}), 201)
staff.appoint(Mandate(None, "Trusted."), mod.id)
mandate = Mandate(Player.objects.get(pk=mod.id), f"Agreed in advance, says {mod.name}.")
moderation.void(mandate, matches["voided"]["id"])
sanctions.rename(mandate, sign_up(f"rude-{sys.argv[1]}").id, f"polite-{sys.argv[1]}")
_, read_only_token = tokens.issue(Player.objects.get(pk=ben.id), name="viewer", scopes=["read"])
clocks.beat()

paths = ["me/", "me/blocks/", "reports/"]
paths += [f"players/{ben.name}/{page}/" for page in ("ratings", "statistics")]
paths += [f"matches/{matches['completed']['id']}/analysis/"]
for name in ("completed", "resigned", "voided"):
    paths += [f"matches/{matches[name]['id']}/{page}" for page in ("", "record/")]

told = {
    "players": {name: {"token": p.token, "player": p.player} for name, p in players.items()},
    "password": PASSWORD,
    "read_only_token": read_only_token,
    "matches": {name: ben.fetch(match) for name, match in matches.items()},
    "events": {name: ben.events(match) for name, match in matches.items()},
    "answers_to_ben": {path: ben.read(path) for path in paths},
    "keyed_requests": requests,
    "moderator_reason": mandate.reason,
}
print(json.dumps(told))
