"""One renderer for each kind of figure.

Each gives the fullest form that fits. Where none does, a figure that holds numbers gives its smallest form, which is
taller than was asked, and a plot that only illustrates gives no lines. No line is ever wider than was asked.
"""

from rich.text import Text

from tutor.engine.figures import Bars, Beside, Circuit, Figure, Matrices, Network, Outline, Plot, Table
from tutor.ui.pictures.bars import draw_bars
from tutor.ui.pictures.beside import draw_beside
from tutor.ui.pictures.circuit import draw_circuit
from tutor.ui.pictures.matrices import draw_matrices
from tutor.ui.pictures.network import draw_network
from tutor.ui.pictures.outline import draw_outline
from tutor.ui.pictures.plot import draw_plot
from tutor.ui.pictures.rows import with_long_runs
from tutor.ui.pictures.table import draw_table
from tutor.ui.pictures.view import View
from tutor.ui.text import centred

__all__ = ["View", "draw"]


def draw(figure: Figure, view: View, width: int, height: int) -> list[Text]:
    """Returns the figure's lines. Afterwards, `view.drawn` holds the ids that have a place in the picture."""
    view.drawn.clear()
    return [with_long_runs(line) for line in centred(_draw(figure, view, width, height), width)]


def _draw(figure: Figure, view: View, width: int, height: int) -> list[Text]:
    match figure:
        case Network():
            return draw_network(figure, view, width, height)
        case Outline():
            return draw_outline(figure, view, width, height)
        case Matrices():
            return draw_matrices(figure, view, width, height)
        case Table():
            return draw_table(figure, view, width, height)
        case Plot():
            return draw_plot(figure, view, width, height)
        case Bars():
            return draw_bars(figure, view, width, height)
        case Circuit():
            return draw_circuit(figure, view, width, height)
        case Beside():
            return draw_beside(figure, view, width, height)
