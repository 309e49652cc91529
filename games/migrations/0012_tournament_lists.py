from django.db import migrations, models

from common.database.indexes import AddIndexLive


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("games", "0011_fill_shelves")]
    operations = [
        AddIndexLive(
            model_name="tournament",
            index=models.Index(fields=["organiser", "id"], name="tournament_by_organiser"),
        ),
        AddIndexLive(
            model_name="entrant",
            index=models.Index(fields=["player", "tournament"], name="entrant_history"),
        ),
    ]
