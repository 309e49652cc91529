"""The two promises of docs/compatibility.md, held against the released code itself."""

from pathlib import Path

SCRIPTS = Path(__file__).parent / "scripts"
