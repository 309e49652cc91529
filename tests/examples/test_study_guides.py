import re

from devstack.service import ROOT
from tests.support.guides import Guide


def test_the_study_page_prints_what_it_shows(tmp_path):
    guide = Guide("study.md", tmp_path, "")
    printed = guide.run(*guide.commands, "python study.py")
    shown = re.search(r"```text\n(.*?)```", (ROOT / "docs/study.md").read_text(), re.DOTALL)[1]
    assert " ".join(shown.split()) in " ".join(printed.split())
    assert re.search(r"^Pick \w+.*: \d+%\. ", printed, re.MULTILINE)


def test_the_environment_page_plays_a_match(tmp_path):
    printed = Guide("environment.md", tmp_path, "").run("python play.py")
    assert sorted(line.split()[0] for line in printed.splitlines()) == ["player_0", "player_1"]
