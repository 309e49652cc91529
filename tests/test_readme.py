import json
import re
import shutil
import subprocess

import pytest

from devstack import service
from devstack.process import MissingProgram
from devstack.service import ROOT
from tests.support import servers
from tests.support.clients import Client

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def block(page, language):
    return re.search(rf"^```{language}\n(.*?)^```$", page.read_text(), re.M | re.S)[1]


def play_the_curl_session(web, curl_options=""):
    if not (shutil.which("curl") and shutil.which("jq")):
        raise MissingProgram("curl and jq are needed: apt install curl jq")
    script = f'curl() {{ command curl {curl_options} "$@"; }}\n' + block(ROOT / "README.md", "sh")
    env = service.environment(API=f"{web.url}/api/v1")
    done = subprocess.run(["sh", "-c", script], env=env, capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr
    *moves, me = map(json.loads, done.stdout.splitlines())
    assert (len(moves), me["rated_matches"]) == (24, 1)
    assert me["rating"] != 1500
    return me


def test_the_curl_session_plays_when_curl_offers_http2(tmp_path):
    with servers.embedded(tmp_path) as web:
        play_the_curl_session(web, "--http2")


def test_the_curl_session_plays_a_rated_match_that_outlives_the_server(tmp_path):
    with service.embedded(tmp_path) as web:
        me = play_the_curl_session(web)

    with service.embedded(tmp_path) as web:
        visitor = Client(web.url)
        assert visitor.read("players/ana/")["rating"] == pytest.approx(me["rating"])
        assert [match["status"] for match in visitor.read_all("matches/")] == ["finished"]


def test_the_engine_example_runs(capsys):
    exec(block(ROOT / "docs" / "rules.md", "python"), {})
    assert capsys.readouterr().out.count("Standing(") == 3


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{path}#{anchor}")
    assert broken == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
