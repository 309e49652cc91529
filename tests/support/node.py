"""The Node packages of tests/package.json, installed on first need."""

import fcntl
import shutil
import subprocess
from pathlib import Path

import pytest

from devstack.process import MissingProgram

MANIFEST = Path(__file__).resolve().parent.parent / "package.json"


@pytest.fixture(scope="session")
def node_modules():
    """The path of tests/node_modules. Programs are in its `.bin`."""
    npm = shutil.which("npm")
    if npm is None:
        raise MissingProgram("npm is not installed: apt install npm")
    folder = MANIFEST.with_name("node_modules")
    installed = folder / ".installed-from"
    with MANIFEST.open() as manifest:
        fcntl.flock(manifest, fcntl.LOCK_EX)  # Parallel test processes share the folder.
        wanted = manifest.read()
        if not installed.exists() or installed.read_text() != wanted:
            subprocess.run([npm, "install"], cwd=MANIFEST.parent, check=True, timeout=300)
            installed.write_text(wanted)
    return folder
