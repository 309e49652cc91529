import re

from devstack.process import Process, wait_for
from devstack.service import ROOT
from tests.support.clients import sign_up
from tests.support.guides import Guide
from tests.support.matches import play_out


def test_a_reader_gets_from_the_example_to_a_bot_that_is_online(embedded_server, tmp_path):
    guide = Guide("write-a-bot.md", tmp_path, embedded_server.url)
    watch, compare, register, stay_online = guide.commands

    assert re.search(r"guest-\w+ -?\d+, easy -?\d+", guide.run(watch))
    starter, better = re.findall(r"([\d.]+)% +. +([\d.]+)% to ([\d.]+)%", guide.run(compare))
    assert float(starter[2]) < 50 < float(better[1])
    page = (ROOT / "docs" / "write-a-bot.md").read_text()
    assert "wins {}% ({}% to {}%)".format(*better) in page
    *_, scores, token = guide.run(register, "echo $SUSHI_TOKEN").splitlines()
    assert re.fullmatch(r"my-bot -?\d+, medium -?\d+", scores)

    env = guide.env | {"SUSHI_TOKEN": token}
    with Process(["bash", "-c", stay_online], tmp_path / "online.log", env):
        ana = sign_up(url=embedded_server.url)
        invitation = ana.create(invite=["my-bot"])
        wait_for(lambda: ana.fetch(invitation)["status"] == "playing")
        match = play_out(ana.fetch(invitation), ana)
    assert match["end_reason"] == "completed"
    assert match["seats"][1]["kind"] == "bot"
