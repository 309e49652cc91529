"""The package as pip installs it, run away from the checkout."""

import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from devstack.service import ROOT, Web, environment
from tests.stack.support import once_rated
from tests.support.clients import sign_up
from tests.support.matches import play_out, start

OFFLINE = ("--no-deps", "--no-index", "--no-build-isolation", "--quiet")


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", *arguments], check=True)


def wheel(folder):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder],
        cwd=ROOT,
        check=True,
    )
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


def install(source, home):
    venv.create(home, symlinks=True)
    # A plain path lends this environment's libraries, but not its link to the checkout.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    pip("--python", home / "bin/python", "install", "--ignore-installed", *OFFLINE, source)
    return packages


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_plays_a_match_and_serves_its_pages(source, tmp_path):
    home, env = tmp_path / "venv", environment(SUSHI_DATA_DIR=str(tmp_path / "data"))
    env.pop("PYTHONPATH", None)
    packages = install(source(tmp_path), home)
    where = "import api, config; print(api.__file__); print(config.__file__)"
    found = subprocess.check_output(
        [home / "bin/python", "-c", where], cwd=tmp_path, env=env, text=True
    )
    assert [Path(file).parents[1] for file in found.splitlines()] == [packages, packages]

    env["SUSHI_RATE_LIMITS"] = "off"
    with Web(tmp_path / "log", env, [home / "bin/sushi-roll", "serve"]) as web:
        player = sign_up(url=web.url)
        match = play_out(start(player, bots=["hard"], rated=True), player)
        assert once_rated(player, match)["end_reason"] == "completed"
        for path in ("/admin/login/", "/docs/", "/"):
            page = player.get(path)
            assert page.status_code == 200, path
            files = re.findall(r'"(/static/[^"]+\.\w+)"', page.text)
            assert {player.get(file).status_code for file in files} == {200}, path

    # A bot whose weights were left out of the package would log it and play on.
    assert "Traceback" not in web.log.read_text()
