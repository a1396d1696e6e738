"""A picture to stand beside each of the welcome's questions, as a glimpse of what the lessons hold."""

from decimal import Decimal
from typing import NamedTuple

from rich.text import Text

from tutor.engine.figures import ACROSS, UP, Line, Plot, Point
from tutor.engine.formula import Const, Formula
from tutor.problems.activations import sigmoid
from tutor.ui import pictures
from tutor.ui.text import centred, centred_in_height, wrap


class Glimpse(NamedTuple):
    plot: Plot
    caption: str

    def draw(self, width: int, height: int) -> list[Text]:
        """Draws the picture in the middle of the height. It gives no lines where the picture has no room."""
        caption = centred(wrap(self.caption, width, "muted"), width)
        everything = pictures.View(shown=lambda _: "shown")
        picture = pictures.draw(self.plot, everything, width, height - len(caption) - 1)
        return centred_in_height([*picture, Text(), *caption], height) if picture else []


def _number(value: float) -> Formula:
    return Const(Decimal(str(value)))


def _a_line_that_parts() -> Plot:
    spots = [(-2, -1), (-1, -2), (-2, 1), (0, -1), (2, -2), (1, 1), (2, 0), (0, 2), (2, 2), (-1, 2)]
    points = [Point(_number(x), _number(y), positive=_number(x + y - 0.5)) for x, y in spots]
    line = Line(_number(1), _number(1), _number(-0.5))
    return Plot(("x₁", "x₂"), (-3, 3), (-3, 3), points=points, lines=[line], lattice=True)


def _a_smooth_step() -> Plot:
    return Plot(("z", "y"), (-6, 6), (0, 1), curve=sigmoid(ACROSS))


def _a_walk_downhill() -> Plot:
    """On x² + 3y² with η = 0.25, each step halves x, and halves y and changes its sign."""
    steps = [Point(_number(-3.6 * 0.5**step), _number(2 * (-0.5) ** step)) for step in range(5)]
    return Plot(("w₁", "w₂"), (-4, 4), (-3, 3), contours=ACROSS * ACROSS + 3 * UP * UP, points=steps, path=True)


GLIMPSES = (
    Glimpse(_a_line_that_parts(), "One neuron draws a line. Soon you will move it."),
    Glimpse(_a_smooth_step(), "A smooth neuron has a slope, so it can learn."),
    Glimpse(_a_walk_downhill(), "A network learns by stepping downhill."),
)
