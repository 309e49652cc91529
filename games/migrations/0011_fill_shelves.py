"""Put the ended matches on their shelves, and index those.

It goes in short transactions, so the service can run meanwhile, and it can run again.
"""

import django.db.models.expressions
from django.db import migrations, models, transaction
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

import common.database.clock
from common.database.indexes import AddIndexLive

BATCH = 500
SHELVE = """
UPDATE games_seat SET created_at = m.created_at, ended_at = m.ended_at, shelf = 8 * m.seat_count
  + CASE WHEN m.status = 'aborted' THEN 4 ELSE 0 END
  + CASE WHEN m.rated THEN 2 ELSE 0 END + CASE WHEN m.unlisted THEN 1 ELSE 0 END
FROM games_match m
WHERE m.id = match_id AND m.id BETWEEN %s AND %s AND match_id BETWEEN %s AND %s
  AND m.ended_at IS NOT NULL AND shelf = 0"""


def shelve(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    ended = apps.get_model("games", "Match").objects.exclude(ended_at=None).order_by("pk")
    held = ended.select_for_update(no_key=True).values_list("pk", flat=True)
    last = 0
    while True:
        with transaction.atomic(), schema_editor.connection.cursor() as cursor:
            if not (batch := list(held.filter(pk__gt=last)[:BATCH])):
                return
            last = batch[-1]
            cursor.execute(SHELVE, [batch[0], last] * 2)


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("games", "0010_shelves")]
    operations = [
        migrations.RunPython(shelve, migrations.RunPython.noop),
        AddIndexLive(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("active", False)),
                fields=["player", "shelf", "match"],
                name="seat_own_by_id",
            ),
        ),
        AddIndexLive(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("active", False), ("number", 0)),
                fields=["shelf", "match"],
                name="seat_all_by_id",
            ),
        ),
        AddIndexLive(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("active", False)),
                fields=["player", "shelf", "created_at", "match", "ended_at"],
                name="seat_own_by_time",
            ),
        ),
        AddIndexLive(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("active", False), ("number", 0)),
                fields=["shelf", "created_at", "match", "ended_at"],
                name="seat_all_by_time",
            ),
        ),
        AddIndexLive(
            model_name="seat",
            index=models.Index(
                django.db.models.expressions.CombinedExpression(
                    common.database.clock.UnixTime("ended_at"),
                    "-",
                    common.database.clock.UnixTime("created_at"),
                ),
                condition=models.Q(("ended_at__isnull", False), ("number", 0)),
                name="seat_longest_match",
            ),
        ),
    ]
