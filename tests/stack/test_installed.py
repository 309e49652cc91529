"""The package as pip installs it, run away from the checkout."""

import re
import subprocess
import sys
import sysconfig
import venv
from importlib.metadata import PathDistribution, distribution, files
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from common import __version__
from devstack.service import ROOT, Web, environment
from tests.stack.support import once_rated
from tests.support.clients import sign_up
from tests.support.matches import play_out, start

LIBRARIES = Path(sysconfig.get_path("purelib"))
OFFLINE = ("--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed", "--quiet")


def wheel(folder):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder],
        cwd=ROOT,
        check=True,
    )
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


def required(package, extras=()):
    """The distributions that pip would install for this one."""
    for requirement in map(Requirement, package.requires or ()):
        if applies(requirement, extras):
            yield requirement.name
            yield from required(distribution(requirement.name), requirement.extras)


def applies(requirement, extras):
    marker = requirement.marker
    return not marker or any(marker.evaluate({"extra": extra}) for extra in ("", *extras))


def install(source, home):
    venv.create(home, symlinks=True)
    (packages,) = home.glob("lib/*/site-packages")
    command = [sys.executable, "-m", "pip", "--python", home / "bin/python", "install", *OFFLINE]
    subprocess.run([*command, source], env=environment(PYTHONPATH=str(LIBRARIES)), check=True)
    (ours,) = packages.glob("sushi_roll-*.dist-info")
    assert PathDistribution(ours).version == __version__
    # Lend what it declares and no more, so that a dependency it fails to declare is missed.
    lent = {file.parts[0] for name in set(required(PathDistribution(ours))) for file in files(name)}
    for entry in lent - {"..", "__pycache__"}:
        (packages / entry).symlink_to(LIBRARIES / entry)
    return packages


@pytest.mark.parametrize("source", [wheel, pytest.param(git_url, marks=pytest.mark.long)])
def test_it_plays_a_match_and_serves_its_pages(source, tmp_path):
    home, env = tmp_path / "venv", environment(SUSHI_DATA_DIR=str(tmp_path / "data"))
    env.pop("PYTHONPATH", None)
    packages = install(source(tmp_path), home)
    # The transport is what a cluster needs beyond the embedded form.
    where = "import api, config, kombu.transport.redis; print(api.__file__); print(config.__file__)"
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
            links = re.findall(r'"(/static/[^"]+\.\w+)"', page.text)
            assert {player.get(file).status_code for file in links} == {200}, path

    # A bot whose weights were left out of the package would log it and play on.
    assert "Traceback" not in web.log.read_text()
