"""Take voided matches out of the totals, and add the head-to-head of unlisted ones.

Each match is one transaction, locked in the order that workers keep, so the service can run
meanwhile and an interrupted run goes on where it stopped.
"""

from itertools import combinations
from typing import Any

from django.db import migrations, transaction
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import F, Max, Q, Sum

BATCH = 500
SOURCES = ("nigiri", "maki", "dumpling", "tempura", "sashimi")
SCORE = F("banked") + F("pudding_points") + F("token_points")


def revise_totals(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    due = apps.get_model("games", "Match").objects.filter(
        Q(rating_status="voided") | Q(unlisted=True),
        status="finished",
        settle_since=None,
        totals_revised=False,
    )
    last = 0
    while batch := list(due.filter(pk__gt=last).order_by("pk")[:BATCH]):
        last = batch[-1].pk
        for match in batch:
            with transaction.atomic():
                if due.filter(pk=match.pk).update(totals_revised=True):
                    _revise(apps, match)


def _revise(apps: StateApps, match: Any) -> None:
    seats = list(match.seats.order_by("player_id"))
    people = apps.get_model("players", "Player").objects.exclude(kind="house")
    seated = people.filter(pk__in=[seat.player_id for seat in seats]).order_by("pk")
    list(seated.select_for_update(no_key=True).values_list("pk"))
    if not match.unlisted:
        for seat in seats:
            _take_from_tally(apps, match, seat)
            people.filter(pk=seat.player_id).update(
                matches_played=F("matches_played") - 1,
                matches_forfeited=F("matches_forfeited") - int(seat.forfeit_order is not None),
            )
    # A house bot in several seats has the best of their places.
    places = {seat.player_id: seat.place for seat in sorted(seats, key=lambda seat: -seat.place)}
    rivalries = apps.get_model("games", "Rivalry").objects
    for one, other in combinations(sorted(places), 2):
        lead = places[other] - places[one]
        outcome = "wins" if lead > 0 else "losses" if lead < 0 else "draws"
        column, change = (f"unlisted_{outcome}", 1) if match.unlisted else (outcome, -1)
        rivalry, _ = rivalries.get_or_create(player_id=one, opponent_id=other)
        rivalries.filter(pk=rivalry.pk).update(**{column: F(column) + change})


def _take_from_tally(apps: StateApps, match: Any, seat: Any) -> None:
    tallies = apps.get_model("games", "Tally").objects.select_for_update()
    tally = tallies.get(player=seat.player_id, seat_count=match.seat_count)
    taken = {"matches": 1, "wins": int(seat.place == 1)}
    if match.end_reason == "completed":
        trays = apps.get_model("games", "Tray").objects.filter(round__match=match, seat=seat.number)
        taken |= {"completed": 1, "puddings": seat.pudding_points, "tokens": seat.token_points}
        taken |= trays.aggregate(**{source: Sum(source, default=0) for source in SOURCES})
        if seat.banked + seat.pudding_points + seat.token_points == tally.best_score:
            remaining = type(seat).objects.filter(
                ~Q(match__rating_status="voided", match__totals_revised=True),
                player=seat.player_id,
                match__seat_count=match.seat_count,
                match__end_reason="completed",
                match__settle_since=None,
            )
            tally.best_score = remaining.aggregate(best=Max(SCORE))["best"]
    for column, amount in taken.items():
        setattr(tally, column, getattr(tally, column) - amount)
    tally.save()


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("games", "0007_unlisted_head_to_head")]
    operations = [migrations.RunPython(revise_totals, migrations.RunPython.noop)]
