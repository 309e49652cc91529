"""What the release stored opens whole and plays on.

Each database goes through a real upgrade. The release writes, the current code migrates, the
release writes again on the migrated schema, and then the current code serves both lots of data.
"""

import json
import os
import re
import signal
from copy import deepcopy
from datetime import datetime
from types import SimpleNamespace

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from devstack import service
from devstack.process import wait_for
from devstack.release import CURRENT, Checkout
from devstack.servers import Postgres
from tests.releases import SCRIPTS
from tests.support.clients import Client, ok, refused
from tests.support.matches import play_out
from tests.support.table import Remote

SETTINGS = {"SUSHI_RATE_LIMITS": "off", "SUSHI_METRICS_TOKEN": "a token for the metrics"}
HOURLY_REVISION = "from games.history import settlement; settlement.revise_released_totals()"


def use_the_release(release, env, label):
    return json.loads(release.python(env, SCRIPTS / "use_the_release.py", label))


def upgrade(release, env, backup=None):
    release.manage(env, "migrate", "--skip-checks")
    told = {"old_schema": use_the_release(release, env, "old")}
    if backup:
        release.manage(env, "backup", backup)
    CURRENT.manage(env, "migrate")
    told["new_schema"] = use_the_release(release, env, "new")
    CURRENT.manage(env, "shell", "--command", HOURLY_REVISION)
    return told


@pytest.fixture(scope="module")
def sqlite(release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("upgraded")
    web, backup = service.embedded(folder / "data", **SETTINGS), folder / "backup.sqlite3"
    told = upgrade(release, web.env, backup)
    with web:
        yield SimpleNamespace(url=web.url, env=web.env, told=told, backup=backup)
        web.kill()  # An orderly stop takes seconds.


@pytest.fixture(scope="module")
def backup(sqlite, tmp_path_factory):
    web = service.embedded(tmp_path_factory.mktemp("restored"), **SETTINGS)
    CURRENT.manage(web.env, "restore", sqlite.backup)
    with web:
        yield SimpleNamespace(url=web.url, env=web.env, told=sqlite.told)
        web.kill()


@pytest.fixture(scope="module")
def postgresql(release, tmp_path_factory):
    postgres = Postgres(fsync="off")
    cluster = service.Cluster(tmp_path_factory.mktemp("upgraded"), postgres=postgres, **SETTINGS)
    # Redis forgets its messages as it stops, so pending work has to be found in the database.
    try:
        postgres.start().wait_ready()
        with cluster.redis:
            told = upgrade(release, cluster.env)
    finally:
        postgres.stop()
    with cluster:
        yield SimpleNamespace(url=cluster.url, env=cluster.env, told=told)


@pytest.fixture(
    scope="module",
    params=[
        "sqlite-old_schema",
        "sqlite-new_schema",
        "backup-old_schema",
        "postgresql-old_schema",
        "postgresql-new_schema",
    ],
)
def world(request):
    """What the release told its players, and their clients for the upgraded server."""
    storage, schema = request.param.split("-")
    server = request.getfixturevalue(storage)
    told = server.told[schema]
    clients = {name: Client(server.url, **player) for name, player in told["players"].items()}
    return SimpleNamespace(url=server.url, env=server.env, **told, **clients)


def as_released(answer, released):
    """`answer` without the fields that were added since."""
    if isinstance(answer, dict) and isinstance(released, dict):
        return {key: as_released(answer[key], released[key]) for key in released if key in answer}
    if isinstance(answer, list) and isinstance(released, list) and len(answer) == len(released):
        return list(map(as_released, answer, released))
    return answer


def once(player, match, field, value):
    wait_for(lambda: player.fetch(match)[field] == value, 60, f"{field} to be {value}")
    return player.fetch(match)


def test_results_ratings_records_an_analysis_a_block_and_a_report_read_the_same(world):
    answers = {path: world.ben.read(path) for path in world.answers_to_ben}
    for released in (world.answers_to_ben, answers):
        released["me/"].pop("rank", None)  # Other players' pending ratings move it.
    # The one change: the match that Ben resigned, and that was voided, has left his totals.
    expected = deepcopy(world.answers_to_ben)
    statistics = expected[f"players/{world.ben.name}/statistics/"]
    for totals in (statistics, *statistics["by_seat_count"]):
        totals["matches"] -= 1
    expected["me/"]["finished_share"] = 1
    assert as_released(answers, expected) == expected


def test_every_match_keeps_its_events(world):
    for name, released in world.events.items():
        events = world.ben.events(world.matches[name])[: len(released)]
        assert as_released(events, released) == released, name


def test_passwords_and_tokens_grant_what_they_did(world):
    sign_in = {"username": world.ana.name, "password": world.password}
    assert ok(Client(world.url).post("tokens/", sign_in), 201)["player"]["id"] == str(world.ana.id)
    viewer = Client(world.url, world.read_only_token)
    assert viewer.read("me/")["username"] == world.ben.name
    refused(viewer.post("matches/", {}), 403, "forbidden")


def test_a_block_still_holds(world):
    refused(world.dev.post("matches/", {"invite": [world.ben.name]}), 403, "forbidden")


def test_a_name_that_was_taken_away_before_the_upgrade_is_not_free(world):
    sign_up = {"username": "Rude.old", "password": world.password}
    problem = refused(Client(world.url).post("players/", sign_up), 400, "invalid")
    assert "not available" in problem["detail"]


def test_a_moderator_signs_in_and_finds_their_action_in_the_log(world):
    with httpx.Client(base_url=world.url, follow_redirects=True, timeout=60) as browser:
        form = browser.get("/admin/players/action/")
        fields = {"username": world.mod.name, "password": world.password}
        fields["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        browser.post(form.url, data=fields)
        assert world.moderator_reason in browser.get("/admin/players/action/").text


def test_idempotency_keys_answer_with_the_same_match(world):
    for request in world.keyed_requests:
        # Without its key, the queue too would answer with a match that the player waits in.
        ok(world.ana.act(request, "leave"))
        again = world.ana.post(request["path"], request["body"], request["headers"])
        assert again.json().get("id") == request["id"], again.text


def test_an_invitation_is_accepted(world):
    match = world.matches["invitation"]
    assert match["id"] in [invited["id"] for invited in world.dev.read_all("me/invitations/")]
    refused(world.ana.act(match, "join"), 409, "match_full")
    assert ok(world.dev.act(match, "join"))["status"] == "playing"


def test_a_pending_rating_is_applied_once(world):
    match = world.matches["rating_pending"]
    assert match["rating_status"] == "pending"
    once(world.cleo, match, "rating_status", "applied")
    ledger = world.cleo.read_all(f"players/{world.cleo.name}/ratings/")
    assert [entry["change"] > 0 for entry in ledger if entry["match"] == match["id"]] == [True]


def test_a_pending_analysis_is_finished(world):
    path = f"matches/{world.matches['analysis_pending']['id']}/analysis/"
    wait_for(lambda: world.guest.get(path).status_code != 202, 60, "the analysis")
    assert [seat["seat"] for seat in world.guest.read(path)["seats"]] == [0, 1]


def test_a_running_clock_runs_out(world):
    match = world.matches["deserted"]

    def timed_out():
        return any(event.get("auto") == "timeout" for event in world.cleo.events(match))

    assert not any(event.get("auto") for event in world.events["deserted"])
    wait_for(timed_out, 60, "a time-out")


def test_matches_play_on_to_the_end_and_pass_audit_and_verify(world, release):
    released = dict(world.matches["person_due"])
    match = world.ben.fetch(released)
    deadline = datetime.fromisoformat(released.pop("deadline"))
    assert datetime.fromisoformat(match["deadline"]) >= deadline
    for shown in (match, released):
        shown["seats"] = [seat | {"rating": None} for seat in shown["seats"]]  # One is pending.
    assert as_released(match, released) == released

    play_out(world.cleo.fetch(match), world.cleo, world.dev)
    assert once(world.cleo, match, "rating_status", "applied")["end_reason"] == "completed"
    bot_due = world.matches["bot_due"]
    once(world.guest, bot_due, "to_move", 0)
    assert play_out(world.guest.fetch(bot_due), world.guest)["end_reason"] == "completed"

    assert "No problems" in CURRENT.manage(world.env, "audit")
    finished = [m for name, m in world.matches.items() if name not in ("invitation", "deserted")]
    records = json.dumps([world.ben.read(f"matches/{m['id']}/record/") for m in finished])
    for code in (CURRENT, release):
        assert "Verified 7 records" in code.manage(world.env, "verify", "-", stdin=records)


def test_an_operators_script_prints_what_it_did(release, sqlite):
    script = (SCRIPTS / "operator_script.py").read_text()
    for code in (release, CURRENT):
        printed = code.manage(sqlite.env, "shell", "--verbosity=0", "--command", script)
        assert printed == "refused: not_your_turn\nply: 1\nstatus: playing\n"


def test_sighup_turns_a_released_server_into_this_one_in_mid_match(release, postgresql, tmp_path):
    installed = tmp_path / "installed"
    installed.symlink_to(release.folder)
    env = Checkout(installed).environment(postgresql.env)
    serve = [service.program("sushi-roll"), "serve", "--workers", "1"]
    with service.Web(tmp_path / "log", env, serve) as web:
        ana = Remote.sign_up(web.url, "ana")  # A Client would expect today's fields.
        match = ana.pick(ana.turn(ana.post("matches/", bots=["easy"])["id"]))
        assert httpx.get(f"{web.url}/api/v1/time/").status_code == 404

        installed.unlink()
        installed.symlink_to(CURRENT.folder)
        os.kill(web.pid, signal.SIGHUP)

        wait_for(lambda: httpx.get(f"{web.url}/api/v1/time/").is_success, 60, "the new code")
        assert ana.play_until(match["id"])["end_reason"] == "completed"


def test_released_metrics_keep_their_names_and_labels(release, postgresql):
    manual = (release.folder / "docs" / "operations.md").read_text()
    released = {
        name: set(re.findall(r"`(\w+)`", labels.partition(":")[0]))
        for names, labels in re.findall(r"^\| (`sushi_[^|]+)\|([^|]*)\|", manual, re.MULTILINE)
        for name in re.findall(r"sushi_\w+", names)
    }
    assert len(released) == 8
    page = Client(postgresql.url, SETTINGS["SUSHI_METRICS_TOKEN"]).get("/metrics").text
    shown = {
        name: set(sample.labels)
        for family in text_string_to_metric_families(page)
        for sample in family.samples
        for name in (family.name, sample.name)
    }
    assert {name: labels & shown[name] for name, labels in released.items()} == released
