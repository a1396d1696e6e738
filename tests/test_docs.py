"""What the manual shows, works."""

import re
import shlex
import tomllib
from pathlib import Path

import msgspec
import pytest

from tests.support.sheets import case, last_mark
from tests.support.terminal import NN_TUTOR, Terminal
from tutor import __version__, texts
from tutor.engine.tolerance import CASES
from tutor.practice.lessons.page_walk import PageWalk
from tutor.practice.lessons.pages import Lesson
from tutor.problems.files import from_keys

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"))}
MANUAL = "\n".join(PAGES.values())
SHELL = "".join(re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL))
COMMANDS = [shlex.split(line, comments=True) for line in re.findall(r"^nn-tutor\b(.*)", SHELL, re.MULTILINE)]
FULL_SCREEN = [words for words in COMMANDS if not words or words[0] in ("drill", "review", "exam", "learn")]
FULL_SCREEN = [words for words in FULL_SCREEN if "--json" not in words]
FULL_SCREEN += [words for words in COMMANDS if words[:1] == ["lab"] and not {"--epochs", "--json"} & set(words)]
TOML = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
LESSON_PAGES = [text for text in TOML if text.startswith("[[pages]]")]


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize("text", [text for text in TOML if text not in LESSON_PAGES], ids=lambda text: text[8:16])
def test_problem_files(cli, tmp_path, text):
    (tmp_path / "shown.toml").write_text(text, encoding="utf-8")
    status, solution, _ = cli("solve", tmp_path / "shown.toml", "--json")
    assert status == 0
    assert from_keys(solution["problem"]) == from_keys(tomllib.loads(text))


@pytest.mark.parametrize("text", LESSON_PAGES, ids=lambda text: text[16:21])
def test_lesson_pages(text):
    walk = PageWalk(msgspec.toml.decode(f"learnt = []\n{text}", type=Lesson).pages[0])
    walk.slide(2)
    assert walk.said[-1].text == "The slope is always twice x: 2×2 = 4."


@pytest.mark.parametrize("words", [words for words in COMMANDS if words not in FULL_SCREEN], ids=" ".join)
def test_commands_that_print(cli, words, tmp_path, monkeypatch):
    if words[0] == "print":  # it writes a file
        monkeypatch.chdir(tmp_path)
    status, out, errors = cli(*words)
    assert (status, errors) == (1 if "check" in words else 0, "")  # each check that is shown finds a mistake
    assert out


@pytest.mark.parametrize("words", FULL_SCREEN, ids=" ".join)
@pytest.mark.draws_screens
def test_commands_that_open_a_screen(home, words):
    with Terminal([NN_TUTOR, *words], home) as terminal:
        terminal.wait_for("/ menu")
        terminal.send("\x03")
        assert terminal.exit_status() == 0


@pytest.mark.parametrize(("line", "shown"), re.findall(r"```console\n\$ nn-tutor (.*)\n((?s:.*?))```", MANUAL))
def test_output_that_is_shown(cli, line, shown):
    assert cli(*shlex.split(line))[1] == shown


def test_the_table_of_keys_has_each_key():
    table = PAGES[ROOT / "docs/practising.md"].lower()
    written = {"question_mark": "`?`", "slash": "`/`", "exclamation_mark": "`!`"}
    assert [name for name in texts.help().keys if written.get(name, name) not in table] == []


def test_the_changelog_begins_with_this_version():
    assert re.search(r"^## (.*)", PAGES[ROOT / "CHANGELOG.md"], re.MULTILINE)[1] == __version__


def anchors_in(page):
    return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"^#+ (.*)", page, re.M)]


def test_links_lead_somewhere_and_every_picture_is_shown():
    targets = set()
    for path, text in PAGES.items():
        for name, _, section in (link.partition("#") for link in re.findall(r"\]\(([^)]+)\)", text)):
            targets.add(target := (path.parent / name).resolve() if name else path)
            assert target.exists(), f"{path.name} links to {name}"
            if section:
                assert section in anchors_in(PAGES[target]), f"{path.name} links to #{section}"
    assert {*ROOT.glob("screenshots/*.png"), *ROOT.glob("screenshots/*.gif"), *ROOT.glob("docs/**/*.md")} <= targets


RIGHT_VALUES = {
    "σ(0.5) = 0.62246": (case("forward-sigmoid"), "a.1.1"),
    "e² = 7.38906": (case("softmax-2-1-0"), "exp.1"),
    "3 + 0.5 = 3.5": (case("forward-relu"), "a.2.1"),
    "5 − 0.00028 = 4.99972": (
        from_keys({"kind": "descent", "loss": "0.28w", "start": {"w": 5}, "eta": 0.001}).build(),
        "w",
    ),
}


@pytest.mark.parametrize(
    ("value", "typed", "verdict"),
    re.findall(r"^\| (.* = .*) \| `(.*?)` \| . (\w+) \|", PAGES[ROOT / "docs/marking.md"], re.M),
)
def test_the_verdicts_that_are_shown(value, typed, verdict):
    sheet, id = RIGHT_VALUES[value]
    assert last_mark(sheet, f"{id}={typed}").verdict == verdict


def test_the_exact_rule_has_the_cases_of_the_marker_in_order():
    shown = re.findall(r"^\| \d+ \| .* \| (.) \|$", PAGES[ROOT / "docs/marking.md"], re.M)
    assert shown == [each.verdict.glyph for each in CASES]
