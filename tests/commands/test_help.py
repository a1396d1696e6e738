"""What `--help` lists, and what it loads."""

import subprocess
import sys

import pytest

from tutor import __version__
from tutor.lab.choices import Activation, Optimiser
from tutor.practice.exam.setter import presets
from tutor.problems.files import KINDS
from tutor.store.levels import LEVELS
from tutor.store.records import Progress


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--help", "drill"),
        ("--version", __version__),
        ("new --help", f"{', '.join(KINDS)}, or a skill"),
        ("drill --help", "{" + ",".join(LEVELS) + "}"),
        ("exam --help", "{" + ",".join(presets(Progress())) + "}"),
        *(("lab --help", " or ".join(", ".join(names).rsplit(", ", 1))) for names in (Activation, Optimiser)),
    ],
)
def test_the_help_lists_every_choice(cli, capsys, monkeypatch, words, said):
    monkeypatch.setenv("COLUMNS", "200")
    with pytest.raises(SystemExit, match="0"):
        cli(*words.split())
    assert said in capsys.readouterr().out


def test_the_help_loads_nothing_slow():
    command = [sys.executable, "-X", "importtime", "-m", "tutor", "--help"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "argparse" in loaded
    assert not loaded & {"tutor.engine", "numpy", "textual", "rich", "msgspec"}
