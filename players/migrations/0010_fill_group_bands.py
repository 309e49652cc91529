"""Count the rated players into their groups' bands, and index each group.

It goes in short transactions, so the service can run meanwhile, and it can run again.
"""

import math
from collections import Counter

from django.db import migrations, models, transaction
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import F

from common.database.indexes import AddIndexLive

BATCH = 500
PROVISIONAL_MATCHES = 20


def count(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    players = apps.get_model("players", "Player").objects
    rated = players.filter(rated_matches__gt=0).order_by("pk")
    held = rated.select_for_update(no_key=True).values_list("pk", flat=True)
    last = 0
    while True:
        with transaction.atomic():
            if not (batch := list(held.filter(pk__gt=last)[:BATCH])):
                break
            last = batch[-1]
            players.filter(pk__in=batch).update(
                grouped_rating=F("rating"), grouped_matches=F("rated_matches")
            )
    grouped = players.filter(grouped_matches__gt=0)
    rows = grouped.values_list("grouped_rating", "kind", "grouped_matches")
    counts = Counter(
        (math.floor(rating), kind, matches < PROVISIONAL_MATCHES) for rating, kind, matches in rows
    )
    band = apps.get_model("players", "GroupBand")
    with transaction.atomic():
        band.objects.all().delete()
        band.objects.bulk_create(
            band(floor=floor, kind=kind, provisional=provisional, players=n)
            for (floor, kind, provisional), n in counts.items()
        )


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("players", "0009_group_bands")]
    operations = [
        migrations.RunPython(count, migrations.RunPython.noop),
        AddIndexLive(
            model_name="player",
            index=models.Index(
                condition=models.Q(("rated_matches__gt", 0)),
                fields=["kind", "-rating", "id"],
                name="player_ranking_by_kind",
            ),
        ),
        AddIndexLive(
            model_name="player",
            index=models.Index(
                condition=models.Q(("rated_matches__gt", 0), ("rated_matches__lt", 20)),
                fields=["-rating", "id"],
                name="player_provisional",
            ),
        ),
        AddIndexLive(
            model_name="player",
            index=models.Index(
                condition=models.Q(("rated_matches__gt", 0), ("rated_matches__lt", 20)),
                fields=["kind", "-rating", "id"],
                name="player_provisional_by_kind",
            ),
        ),
        AddIndexLive(
            model_name="player",
            index=models.Index(
                condition=models.Q(("rated_matches__gte", 20)),
                fields=["-rating", "id"],
                name="player_settled",
            ),
        ),
        AddIndexLive(
            model_name="player",
            index=models.Index(
                condition=models.Q(("rated_matches__gte", 20)),
                fields=["kind", "-rating", "id"],
                name="player_settled_by_kind",
            ),
        ),
        AddIndexLive(
            model_name="player",
            index=models.Index(
                condition=models.Q(
                    models.Q(("grouped_matches", models.F("rated_matches")), _negated=True),
                    models.Q(
                        ("rated_matches__gt", 0),
                        models.Q(("grouped_rating", models.F("rating")), _negated=True),
                    ),
                    _connector="OR",
                ),
                fields=["id"],
                name="player_miscounted",
            ),
        ),
    ]
