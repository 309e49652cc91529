import re

import pytest

from players.models import Action
from tests.support.matches import start
from tests.support.moderators import logged, on_match, on_report, report, words


def listed(page):
    return re.findall(r">Report (\d+)<", page)


@pytest.mark.parametrize(("action", "status"), [("resolve", "resolved"), ("dismiss", "dismissed")])
def test_a_report_is_closed_once_with_a_note(mia, ana, ben, action, status):
    first, second = report(ana, player="ben"), report(ben, player="ana")
    assert listed(mia.read("players/report/")) == [first["id"], second["id"]]
    assert "required" in mia.send(on_report(first, action), reason="").text
    assert f"The report is {status}." in mia.do(on_report(first, action), reason="Looked into.")
    assert listed(mia.read("players/report/")) == [second["id"]]
    assert listed(mia.read(f"players/report/?status={status}")) == [first["id"]]
    assert listed(mia.read("players/report/?status=all&q=BEN")) == [second["id"], first["id"]]
    assert "Looked into." in mia.read(on_report(first))
    assert ana.read_all("reports/")[0]["status"] == status
    assert mia.send(on_report(first, "dismiss")).status_code == 403
    assert logged() == [action]


def test_a_log_entry_from_a_report_is_tied_to_it(mia, ana, ben):
    match = start(ana, ben)
    filed = report(ana, "He is stalling.", player="ben", match=match["id"])
    abort = f"{on_match(match, 'abort')}?report={filed['id']}"
    assert abort in mia.read(on_report(filed))
    page = mia.do(abort)
    assert "He is stalling." in page
    assert f"mia Aborted {match['id']}" in page
    assert str(Action.objects.get(kind="abort").report_id) == filed["id"]


def test_reports_that_touch_the_staff_need_somebody_impartial(mia, root, ana):
    about_mia = report(ana, player="mia")
    about_root = report(ana, player="root")
    about_her_match = report(ana, match=start(ana, mia.api)["id"])
    for filed in (about_mia, about_root, about_her_match):
        assert mia.send(on_report(filed, "dismiss")).status_code == 403
    assert root.send(on_report(about_root, "dismiss")).status_code == 403
    assert logged() == []
    for filed in (about_mia, about_her_match):
        root.do(on_report(filed, "dismiss"))


def test_what_people_type_stays_text(mia, ana, ben):
    markup = "<script>alert('{0}')</script>"
    filed = report(ana, markup, player="ben")
    mia.do(on_report(filed, "dismiss"), reason=markup)
    for path in ("", "players/report/?status=all", on_report(filed), "players/action/"):
        assert "<script>alert" not in mia.read(path)
        assert markup in words(mia.read(path))
