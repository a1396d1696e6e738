"""A plane, a curve or contours. `shapes` says what a plot shows, and the other modules draw that in cells."""

from rich.text import Text

from tutor.engine.figures import Plot
from tutor.ui.pictures.plot.frame import fitted_frame
from tutor.ui.pictures.plot.painter import paint
from tutor.ui.pictures.plot.shapes import drawing_of
from tutor.ui.pictures.view import View


def draw_plot(plot: Plot, view: View, width: int, height: int) -> list[Text]:
    """No lines where it does not fit."""
    drawing = drawing_of(plot, view)
    frame = fitted_frame(drawing, width, height)
    return paint(drawing, frame) if frame else []
