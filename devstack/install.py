"""`pip install` for the Makefile: it compiles nothing, and says so when a package has no wheel."""

import platform
import re
import subprocess
import sys
import sysconfig

# A pin in constraints.txt that cannot be met is reported as a conflict.
_NOT_FOUND = re.compile(r"(?:No matching distribution found for|\(constraint\)) (\S+)")


def main() -> None:
    command = [sys.executable, "-m", "pip", "install", "--only-binary", ":all:", *sys.argv[1:]]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode == 0:
        return
    missing = _NOT_FOUND.search(done.stdout)
    if not missing or re.search("Retrying|Could not fetch", done.stdout):  # No network.
        sys.exit(done.stdout)
    sys.exit(
        f"sushi-roll: pip found no wheel of {missing[1]} for Python {platform.python_version()}"
        f" on {sysconfig.get_platform()}. README.md says what it runs on."
    )


if __name__ == "__main__":
    main()
