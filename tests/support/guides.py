"""Following a page of docs/ as its reader would."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from devstack.service import ROOT, environment

_BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_FILE_NAME = re.compile(r"(?:#|//|<!--) ([\w/-]+\.\w+)(?: -->)?\n")


class Guide:
    """Saves each block that opens with a file's name in `folder`, and keeps the shell blocks."""

    def __init__(self, page, folder, server_url, replacements=None):
        text = (ROOT / "docs" / page).read_text()
        for ours, theirs in {"http://127.0.0.1:8000": server_url, **(replacements or {})}.items():
            text = text.replace(ours, theirs)
        self.folder = folder
        self.commands = []
        programs = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        self.env = environment(PATH=programs, SUSHI_DATA_DIR=str(folder / "data"))
        shutil.copytree(ROOT / "examples", folder / "examples")
        for language, code in _BLOCK.findall(text):
            if language == "sh":
                self.commands.append(code)
            elif name := _FILE_NAME.match(code):
                (folder / name[1]).write_text(code)
            else:
                assert language in ("json", "text"), f"No test would run this:\n{code}"

    def run(self, *commands):
        """Run them in one shell, and return what they printed."""
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", "\n".join(commands)],
            cwd=self.folder,
            env=self.env,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout
