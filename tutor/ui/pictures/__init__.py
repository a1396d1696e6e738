"""One renderer for each kind of figure."""

from rich.text import Text

from tutor.engine.figures import Figure, Network, Tables
from tutor.ui.pictures.network import draw_network
from tutor.ui.pictures.tables import draw_tables
from tutor.ui.pictures.view import View


def draw(figure: Figure, view: View, width: int, height: int) -> list[Text]:
    """The figure in at most this much room, or nothing where it can't be made to fit."""
    match figure:
        case Network():
            return draw_network(figure, view, width, height)
        case Tables():
            return draw_tables(figure, view, width, height)
