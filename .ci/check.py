"""Installs the project and its tools into a virtual environment, then runs every check.

python3 .ci/check.py [ENVIRONMENT]     (by default .venv)
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COMMANDS = [
    ["pip", "install", "--quiet", "--editable", ".[dev]"],
    ["ruff", "check", ".", ".ci"],
    ["ruff", "format", "--check", ".", ".ci"],
    ["mypy"],
    ["pytest", "--quiet", "--numprocesses=2"],
]


def main() -> int:
    environment = Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / ".venv"
    python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(environment, with_pip=True, symlinks=os.name != "nt")
    for command in COMMANDS:
        print("$", *command, flush=True)
        if status := subprocess.call([python, "-m", *command], cwd=ROOT):
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main())
