"""A plane, a curve or contours. `tutor.shapes.plot` says what a plot shows, and these modules draw that in cells."""

from rich.text import Text

from tutor.engine.figures import Plot
from tutor.shapes.plot import drawing_of
from tutor.ui.pictures.plot.frame import fitted_frame
from tutor.ui.pictures.plot.painter import paint
from tutor.ui.pictures.view import View


def draw_plot(plot: Plot, view: View, width: int, height: int) -> list[Text]:
    """Gives no lines if the plot does not fit."""
    drawing = drawing_of(plot, view)
    # Named lines fill the legend, so the shades get a row of their own. It is kept from the start, so nothing moves.
    needs_key_row = any(line.label and line.sided_after for line in plot.lines)
    if needs_key_row and (frame := fitted_frame(drawing, width, height - 1)):
        return paint(drawing, frame._replace(has_key_row=True))
    frame = fitted_frame(drawing, width, height)
    return paint(drawing, frame) if frame else []
