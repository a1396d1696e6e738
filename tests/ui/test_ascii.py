import re

import pytest

from tests.support.student import USUAL, student_at, student_drilling
from tests.support.terminal import NN_TUTOR, Terminal
from tests.ui.sampling import skills_at_sizes
from tutor import texts
from tutor.plain import spelt


@pytest.mark.parametrize(
    ("symbols", "plain"),
    [
        ("½(y − t)²", ".5(y - t)^2"),
        ("2·x₁ ≥ 10⁻³", "2*x1 >= 10^-3"),
        ("Wᵀδ", "W^T*delta"),
        ("1⅓", "1 1/3"),
        ("w + ηtx", "w + eta*tx"),
        ("η(t − y)", "eta*(t - y)"),
        ("δ(h₁)", "delta(h1)"),
        ("Δz", "Delta z"),
        ("w ← w − g", "w <- w - g"),
        ("←→ change", "<-> change"),
    ],
)
def test_formulas_keep_their_meaning(symbols, plain):
    assert "".join(spelt(symbols)) == plain


def test_the_letters_of_adams_rule_do_not_run_together():
    assert "".join(spelt("β₁m + ηm̂/√v̂ + √s + √(s + ε)")) == "beta1*m + eta*mhat/sqrt(vhat) + sqrt(s) + sqrt(s + eps)"


def test_all_content_has_a_spelling():
    for path in texts.FOLDER.rglob("*.toml"):
        assert {piece for piece in spelt(path.read_text("utf-8")) if not piece.isascii()} == set()


@pytest.mark.parametrize(("skill", "size"), skills_at_sizes(USUAL), ids=str)
async def test_a_drill_is_all_ascii_and_loses_no_digit(session, monkeypatch, skill, size):
    monkeypatch.setenv("NN_TUTOR_ASCII", "1")
    async with student_drilling(session, skill, 1, size=size) as student:
        for keys in ("", "????\r") if session.drill.place[1] > 1 else ("",):
            if keys:
                await student.types(keys)
            screen = student.sees
            assert screen.isascii()
            numbers = re.findall(r"-?\d+(?:\.\d+)?", screen)
            needed = ["".join(spelt(session.drill.earned.shown(id))) for id in session.drill.in_play()[1]]
            assert [each for each in needed if each not in numbers and each not in screen] == []


async def test_ascii_is_a_setting_that_needs_no_ctrl_key_and_is_kept(session, new_session, monkeypatch):
    async with student_drilling(session, "backprop.hidden", 1) as student:
        await student.types("/ascii\r")
        assert (student.sees.isascii(), "> z(h1) =" in student.sees) == (True, True)
    monkeypatch.setenv("NN_TUTOR_ASCII", "")
    async with student_at(new_session()) as student:
        assert student.sees.isascii()
        await student.types("/ascii\r")
        assert "─" in student.sees


def test_the_flag_reaches_screens_and_commands(home, cli):
    assert cli("--ascii", "solve", "backprop.hidden", "--seed", 1)[1].isascii()
    with Terminal([NN_TUTOR, "--ascii", "drill", "backprop.hidden", "--seed", "1"], home) as terminal:
        terminal.wait_for("> z(h1) =")
        terminal.send("???")
        terminal.wait_for("numbers")
        assert terminal.text.isascii()
