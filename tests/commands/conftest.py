import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def authorized_keys(tmp_path, monkeypatch):
    """No test reads or writes the real ~/.ssh."""
    (tmp_path / "account/.ssh").mkdir(parents=True)
    monkeypatch.setenv("HOME", str(tmp_path / "account"))
    return tmp_path / "account/.ssh/authorized_keys"


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Runs a line in a real shell, in which `tutor` is this checkout. Gives its status, output and errors."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)

    def run(line):
        script = f'tutor() {{ "$0" -m tutor "$@"; }}; {line}'
        done = subprocess.run(
            ["sh", "-c", script, sys.executable], cwd=tmp_path, capture_output=True, encoding="utf-8", check=False
        )
        return done.returncode, done.stdout, done.stderr

    return run
