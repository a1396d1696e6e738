"""One renderer for each kind of figure. Each gives its lines, or none where it can't be made to fit."""

from rich.text import Text

from tutor.engine.figures import Beside, Figure, Matrices, Network, Plot, Table, Tiers
from tutor.ui.pictures.focus import draw_focus
from tutor.ui.pictures.matrices import draw_matrices
from tutor.ui.pictures.network import draw_network
from tutor.ui.pictures.plot import draw_plot
from tutor.ui.pictures.table import draw_table
from tutor.ui.pictures.tiers import draw_tiers
from tutor.ui.pictures.view import View
from tutor.ui.text import centred, side_by_side, width_of

_PLOT_WIDTH = 32  # kept clear for a plot, if what stands beside it can do without


def draw(figure: Figure, view: View, width: int, height: int) -> list[Text]:
    lines = _draw(figure, view, width, height)
    if not lines:
        view.drawn.clear()
    return centred(lines, width)


def _draw(figure: Figure, view: View, width: int, height: int) -> list[Text]:
    match figure:
        case Network():
            return draw_network(figure, view, width, height) or draw_focus(figure, view, width, height)
        case Tiers():
            return draw_tiers(figure, view, width, height)
        case Matrices():
            return draw_matrices(figure, view, width, height)
        case Table():
            return draw_table(figure, view, width, height)
        case Plot():
            return draw_plot(figure, view, width, height)
        case Beside():
            return _beside(figure, view, width, height)


def _beside(figure: Beside, view: View, width: int, height: int) -> list[Text]:
    """What holds numbers takes the room that it needs, and the plots share the rest."""
    gap = 4 if len(figure.figures) < 3 else 2 if len(figure.figures) < 4 else 1
    plots = sum(isinstance(each, Plot) for each in figure.figures)
    blocks = {
        index: _draw(each, view, width - _PLOT_WIDTH, height) or _draw(each, view, width, height)
        for index, each in enumerate(figure.figures)
        if not isinstance(each, Plot)
    }
    spare = width + gap - sum(width_of(block) + gap for block in blocks.values())
    share = spare // max(plots, 1) - gap
    if spare < 0 or not all(blocks.values()):
        return []
    drawn = [blocks.get(index) or _draw(each, view, share, height) for index, each in enumerate(figure.figures)]
    tallest = max(map(len, drawn))
    return side_by_side([[Text()] * ((tallest - len(block)) // 2) + block for block in drawn if block], gap)
