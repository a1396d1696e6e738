"""Shading, in each medium, and what it must not give away."""

import re
from itertools import pairwise

import pytest
from rich.console import Console

from tests.pictures.boards import PHONE, USUAL, WIDE, at_step, played, problem_of, rows_of
from tutor import plain
from tutor.engine.figures import ACROSS, UP, Line, Plot, Point
from tutor.engine.formula import Const
from tutor.shapes.axis import evenly_ticked_axis
from tutor.ui import pictures
from tutor.ui.medium import use_palette
from tutor.ui.palette import PALETTES
from tutor.ui.palette import palette as palette_named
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
    colour = line.get_style_at_offset(Console(theme=palette_named(palette)), line.plain.index(glyph)).bgcolor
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
        for theme in map(palette_named, PALETTES):
            assert {span.style for span in spans} <= set(theme.styles)
        assert len(spans) <= 150  # each costs about 40 bytes


def drawn(plot, width=50, height=13):
    return [line.plain for line in pictures.draw(plot, pictures.View(), width, height)]


def test_a_curve_is_a_line_that_leaves_the_axes_in_view():
    lines = pictures.draw(Plot(("z", ""), (-3, 3), curve=ACROSS), pictures.View(), 50, 13)
    assert not any(" on " in span.style for line in lines for span in line.spans)
    assert any(re.match(r" *0 ─{9,}[▀▄█┼]+─{9,}", line.plain) for line in lines)


@pytest.mark.parametrize(("least", "axes"), [(8, ["0"]), (1000, [])])
def test_a_level_axis_is_drawn_only_at_a_height_of_0(least, axes):
    rows = drawn(Plot(("w", "L"), (-3, 3), curve=ACROSS**2 + least))
    assert [row.split()[0] for row in rows if "─" in row] == axes


@pytest.mark.parametrize(("low", "high"), [(0, 1), (-1, 1), (0, 380), (-0.4, 4), (1000, 1009), (-7.3, -2.1), (5, 5)])
def test_ticks_are_evenly_apart(low, high):
    for cells in range(5, 32, 2):
        axis = evenly_ticked_axis(low, high, cells, 2)
        assert len({after - before for (before, _), (after, _) in pairwise(axis.ticks())}) == 1
        assert -1e-6 < axis.at(low) <= axis.at(high) < cells - 1 + 1e-6


def test_the_steps_of_a_descent_are_named_after_the_variable():
    text = "\n".join(rows_of(at_step(problem_of("descent.function", 2)), USUAL))
    assert sorted(re.findall("w[₀-₉]", text)) == ["w₀", "w₁"]


def test_points_that_would_touch_share_a_marker():
    points = [Point(Const(x), Const(1), label) for x, label in [(20, "w₀"), (21, "w₁")]]
    text = "\n".join(drawn(Plot(("w", "L"), (0, 43), (0, 2), points=points)))
    assert text.count("◆") == 1
    assert "◆w₀, w₁" in text


@pytest.mark.parametrize("size", [USUAL, WIDE])
def test_the_key_explains_every_line_and_every_shade(size):
    lines = Board().draw(at_step(problem_of("perceptron.update", 2)), *size)
    text = "\n".join(line.plain for line in lines)
    assert all(words in text for words in ("before", "after", "z > 0", "z < 0"))
    assert len({span.style.partition(" on ")[2] for line in lines for span in line.spans} - {""}) == 2


@pytest.mark.parametrize(("slope", "glyph"), [(1, "/"), (-1, "\\")])
def test_without_colour_a_line_leans_the_same_way_in_the_key(slope, glyph):
    use_palette("terminal")
    line = Line(Const(slope), Const(-1), Const(0), "before", faint=True)
    key, *rows = drawn(PLANE._replace(lines=[line]))
    assert f"{glyph} before" in key
    assert glyph in "".join(rows)


@pytest.mark.parametrize("width", [39, 40, 41, 42])
def test_four_sets_of_points_stay_in_one_row_on_a_phone(width):
    sheet = problem_of("separability.points", 0).sheet
    assert any(re.search("A.*B.*C.*D", line.plain) for line in givens_board(sheet, sheet.asked, "", width, 7))


def test_only_a_point_on_the_wrong_side_has_a_cross_and_it_is_coloured():
    points = [Point(Const(at), Const(at), label, wrong=Const(wrong)) for at, label, wrong in [(2, "A", 1), (0, "B", 0)]]
    lines = pictures.draw(PLANE._replace(points=points), pictures.View({}.get), 60, 16)
    assert [line.plain[span.start : span.end] for line in lines for span in line.spans if "bad" in span.style] == ["✗"]
    assert any("A ✗" in line.plain for line in lines)


def test_a_samples_number_does_not_look_like_a_coordinate():
    plot = Plot(("x", "y"), (-3, 3), (-3, 3), points=[Point(Const(1), Const(1), "3")], lattice=True)
    assert any("◆#3" in line.plain for line in pictures.draw(plot, pictures.View({}.get), 24, 10))
