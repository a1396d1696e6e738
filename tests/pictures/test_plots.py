"""Shading, in each medium, and what it must not give away."""

import re

import pytest
from rich.console import Console

from tests.pictures.boards import PHONE, USUAL, WIDE, at_step, played, problem_of, rows_of
from tutor import plain
from tutor.engine.figures import ACROSS, UP, Line, Plot, Point
from tutor.engine.formula import Const
from tutor.ui import pictures
from tutor.ui.medium import use_palette
from tutor.ui.palette import PALETTES
from tutor.ui.widgets.board import Board, givens_board

SKILLS = ["perceptron.update", "separability.points", "activations.slope", "descent.decay", "parameters.total"]
# The line x + y = 1, with one point well inside each half-plane.
PLANE = Plot(
    ("x", "y"),
    (-3, 3),
    (-3, 3),
    points=[Point(Const(2), Const(2), positive=Const(1)), Point(Const(-2), Const(-2), positive=Const(0))],
    lines=[Line(Const(1), Const(1), Const(-1), sided_after="side")],
    lattice=True,
)


def plane(*, sided):
    return pictures.draw(PLANE, pictures.View({"side": "1"}.get if sided else {}.get), 60, 16)


def background(lines, glyph, palette="dark"):
    [line] = [line for line in lines if glyph in line.plain]
    colour = line.get_style_at_offset(Console(theme=PALETTES[palette]), line.plain.index(glyph)).bgcolor
    return colour and colour.get_truecolor()


@pytest.mark.parametrize("palette", ["dark", "light"])
def test_the_positive_side_is_blue_and_the_other_orange(palette):
    positive, negative = (background(plane(sided=True), glyph, palette) for glyph in "●○")
    assert positive.blue > positive.red
    assert negative.red > negative.blue


@pytest.mark.parametrize(("palette", "ascii", "fill"), [("terminal", "", "░"), ("dark", "1", "+")])
def test_without_colour_the_positive_side_is_filled_with_characters(monkeypatch, palette, ascii, fill):
    use_palette(palette)
    monkeypatch.setenv(plain.SETTING, ascii)

    def around(glyph, lines):
        [row] = [line.plain for line in lines if glyph in line.plain]
        return row[row.index(glyph) - 2 : row.index(glyph) + 3]

    assert fill in around("●", plane(sided=True))
    assert fill not in around("○", plane(sided=True)) + around("●", plane(sided=False))


def test_a_side_is_not_shaded_while_it_is_the_question():
    def is_shaded(drill):
        return any("positive" in span.style for line in Board().draw(drill, *USUAL) for span in line.spans)

    for skill, step in [
        ("perceptron.distance", "side"),
        ("separability.points", "answer"),
        ("separability.gate", "gate"),
    ]:
        assert not is_shaded(at_step(problem_of(skill, 0), step))
        assert is_shaded(at_step(problem_of(skill, 0)))


def test_the_lowest_band_of_a_loss_lies_round_its_minimum():
    use_palette("terminal")
    bowl = (ACROSS - 1) ** 2 + (UP + 1) ** 2
    plot = Plot(("x", "y"), (-3, 3), (-3, 3), contours=bowl, points=[Point(Const(1), Const(-1))])
    assert any("▒◆▒" in line.plain for line in pictures.draw(plot, pictures.View(), 50, 17))


@pytest.mark.parametrize("skill", ["activations.value", "descent.function", "perceptron.distance"])
def test_an_exam_shows_no_curve_or_line_to_read_the_answer_from(skill):
    sheet = problem_of(skill, 0).sheet
    assert re.search("[▀-█]", "".join(rows_of(at_step(problem_of(skill, 0)), WIDE)))
    assert not re.search("[▀-█]", "".join(line.plain for line in givens_board(sheet, sheet.asked, "", *WIDE)))


def test_a_board_follows_a_change_of_palette_and_of_ascii_mode(monkeypatch):
    board, drill = Board(), at_step(problem_of("perceptron.distance", 0))

    def text():
        return "".join(line.plain for line in board.draw(drill, *USUAL))

    assert "░" not in text()
    use_palette("terminal")
    assert "░" in text()
    monkeypatch.setenv(plain.SETTING, "1")
    assert "░" not in text()


@pytest.mark.parametrize("skill", [*SKILLS, "backprop.hidden", "softmax.cross-entropy", "forward.batch"])
def test_in_ascii_a_board_has_a_spelling_that_fits(monkeypatch, skill):
    monkeypatch.setenv(plain.SETTING, "1")
    for drill in played(problem_of(skill, 0)):
        for size in (PHONE, USUAL):
            for row in rows_of(drill, size):
                spelt = "".join(plain.spelt(row))
                assert spelt.isascii()
                assert len(re.sub(r"([ -])\1+", r"\1", spelt)) <= size[0]  # gaps and rules can give up room


@pytest.mark.parametrize("skill", [*SKILLS, "backprop.hidden"])
def test_a_board_uses_only_known_roles_and_few_changes_of_style(skill):
    for drill in played(problem_of(skill, 0)):
        spans = [span for line in Board().draw(drill, *USUAL) for span in line.spans]
        for theme in PALETTES.values():
            assert {span.style for span in spans} <= set(theme.styles)
        assert len(spans) <= 150  # each costs about 40 bytes
