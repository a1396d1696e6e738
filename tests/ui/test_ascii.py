import pytest

from tests.support.drills import pages
from tests.support.sheets import SKILLS
from tests.support.terminal import NN_TUTOR, Terminal
from tutor import texts
from tutor.plain import spelt
from tutor.practice.problem import draw
from tutor.ui.ascii import respelt


@pytest.mark.parametrize(
    ("symbols", "plain"),
    [("½(y − t)²", ".5(y - t)^2"), ("2·x₁ ≥ 10⁻³", "2*x1 >= 10^-3"), ("Wᵀδ", "W^TD"), ("1⅓", "1 1/3")],
)
def test_formulas_keep_their_meaning(symbols, plain):
    assert "".join(spelt(symbols)) == plain


def test_all_content_has_a_spelling():
    for path in texts.FOLDER.rglob("*.toml"):
        assert {piece for piece in spelt(path.read_text("utf-8")) if not piece.isascii()} == set()


@pytest.mark.parametrize("skill", SKILLS)
def test_a_drill_is_all_ascii_and_keeps_its_width(skill):
    for _, text in pages(draw(skill, 1), (72, 24)):
        for line in text.splitlines():
            plain = "".join(respelt(line.center(80)))
            assert (plain.isascii(), len(plain)) == (True, 80), line


def test_the_flag_reaches_screens_and_commands(home, cli):
    assert cli("--ascii", "solve", "backprop.hidden", "--seed", 1)[1].isascii()
    with Terminal([NN_TUTOR, "--ascii", "drill", "backprop.hidden", "--seed", "1"], home) as terminal:
        terminal.wait_for("> z(h1) =")
        terminal.send("???")
        terminal.wait_for("numbers")
        assert terminal.text.isascii()
