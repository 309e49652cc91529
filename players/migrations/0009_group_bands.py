from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("players", "0008_remove_webhooks_action"),
    ]

    operations = [
        migrations.CreateModel(
            name="GroupBand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("floor", models.IntegerField()),
                ("kind", models.CharField(max_length=5)),
                ("provisional", models.BooleanField()),
                ("players", models.PositiveIntegerField(default=0)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="player",
            name="grouped_matches",
            field=models.IntegerField(db_default=0, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="grouped_rating",
            field=models.FloatField(db_default=0, editable=False),
        ),
        migrations.AddConstraint(
            model_name="groupband",
            constraint=models.UniqueConstraint(
                fields=("floor", "kind", "provisional"), name="group_band_once"
            ),
        ),
    ]
