"""A network, as fully as the room allows."""

from rich.text import Text

from tutor.engine.figures import Network
from tutor.ui.pictures.network.cards import draw_cards
from tutor.ui.pictures.network.edges import draw_edges
from tutor.ui.pictures.network.listing import draw_listing
from tutor.ui.pictures.network.narrowing import narrowed, without_idle_values
from tutor.ui.pictures.view import View


def draw_network(network: Network, view: View, width: int, height: int) -> list[Text]:
    if whole := draw_edges(network, view, width, height) or draw_cards(network, view, width, height):
        return whole
    if view.bare:  # a question is always printed in full
        return draw_listing(network, view, width, height)
    part = narrowed(network, view)
    least = without_idle_values(part, view)
    return (
        draw_edges(part, view, width, height)
        or draw_edges(least, view, width, height)
        or draw_listing(least, view, width, height)
    )
