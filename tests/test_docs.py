"""What the manual shows, works."""

import re
import shlex
import tomllib
from pathlib import Path

import pytest

from tutor.problems.files import from_keys

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
MANUAL = "\n".join(PAGES.values())


@pytest.mark.parametrize("text", re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL), ids=lambda text: text[8:16])
def test_problem_files(text):
    assert from_keys(tomllib.loads(text)).build().asked


@pytest.mark.parametrize("line", re.findall(r"^nn-tutor ((?:solve|check) .*)", MANUAL, re.MULTILINE))
def test_commands(cli, monkeypatch, line):
    monkeypatch.chdir(ROOT)
    status, out, _ = cli(*shlex.split(line))
    assert status < 2
    assert out


def test_links():
    for path, text in PAGES.items():
        for target in re.findall(r"\]\(([^)#]+)", text):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"
