from datetime import timedelta

import pytest
from django.utils import timezone

from common import limits
from games import tasks
from games.moderation import reports
from games.moderation.decision import Decision
from players.models import Player, Report
from tests.support.clients import guest, ok, refused


def test_a_player_a_match_or_both_can_be_reported(ana, ben):
    match = ben.create()["id"]
    for subject in ({"player": " BEN "}, {"match": match}, {"player": "ben", "match": match}):
        ok(ana.post("reports/", {**subject, "reason": " Stalling. "}), 201)
    assert [
        (r["player"], r["match"], r["reason"], r["status"]) for r in ana.read_all("reports/")
    ] == [
        ("ben", match, "Stalling.", "open"),
        (None, match, "Stalling.", "open"),
        ("ben", None, "Stalling.", "open"),
    ]
    assert ben.read_all("reports/") == []


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"reason": "Rude"}, "player"),
        ({"player": "ben"}, "reason"),
        ({"player": "ben", "reason": "  "}, "reason"),
        ({"player": "ben", "reason": "x" * 2001}, "reason"),
        ({"player": "ben", "reason": "a\0b"}, "reason"),
        ({"player": "nobody", "reason": "Rude"}, "player"),
        ({"player": "ana", "reason": "Rude"}, "player"),
        ({"match": "none", "reason": "Rude"}, "match"),
    ],
)
def test_a_bad_report_names_the_field_and_files_nothing(ana, ben, body, field):
    assert field in refused(ana.post("reports/", body), 400, "invalid")["errors"]
    assert not Report.objects.exists()


def test_open_reports_have_a_quota_which_a_repeat_does_not_use(ana, ben, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "OPEN_REPORTS_PER_PLAYER", 2)

    def report(reason):
        return ana.post("reports/", {"player": "ben", "reason": reason})

    first, _ = ok(report("One"), 201), ok(report("Two"), 201)
    assert ok(report("One"), 201) == first
    refused(report("Three"), 429, "rate_limited")
    reports.close(Decision(None, "A private note."), first["id"], Report.Status.DISMISSED)
    ok(report("Three"), 201)
    assert ana.read_all("reports/")[-1] == first | {"status": "dismissed"}


def test_guests_in_a_report_are_not_cleaned_away(db):
    reporter, reported, _unused = guest(), guest(), guest()
    ok(reporter.post("reports/", {"player": reported.name, "reason": "Rude"}), 201)
    Player.objects.update(created_at=timezone.now() - timedelta(days=30))
    tasks.clean_up()
    assert {p.pk for p in Player.objects.filter(kind="guest")} == {reporter.id, reported.id}
