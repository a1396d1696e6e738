"""Draws the screen's figures for paper, with the givens and nothing that is to be found."""

from tutor.engine import figures
from tutor.printing.document import Block, Figures, Matrix, Picture, Table
from tutor.printing.figures.circuit import draw_circuit
from tutor.printing.figures.givens import Givens
from tutor.printing.figures.network import draw_network
from tutor.printing.figures.outline import draw_outline
from tutor.printing.figures.plot import draw_plot
from tutor.printing.figures.tables import draw_matrix, draw_table, is_small


def draw(figure: figures.Figure | None, givens: Givens) -> list[Block]:
    """Afterwards, `givens.drawn` holds the ids that have a place in it."""
    blocks: list[Block] = []
    for part in _parts(figure, givens):
        if isinstance(part, Table) and not is_small(part):  # it may run on to another page
            blocks.append(part)
        elif blocks and isinstance(last := blocks[-1], Figures):
            last.parts.append(part)
        else:
            blocks.append(Figures([part]))
    return blocks


def _parts(figure: figures.Figure | None, givens: Givens, plots: int = 1) -> list[Picture | Table | Matrix]:
    match figure:
        case figures.Network():
            return [*draw_network(figure, givens)]
        case figures.Outline():
            return [*draw_outline(figure, givens)]
        case figures.Circuit():
            return [*draw_circuit(figure, givens)]
        case figures.Plot():
            return [draw_plot(figure, givens, plots)]
        case figures.Table():
            return [*draw_table(figure, givens)]
        case figures.Matrices():
            return [part for group in figure.groups for matrix in group for part in draw_matrix(matrix, givens)]
        case figures.Beside():
            plots = sum(isinstance(each, figures.Plot) for each in figure.figures)
            return [part for each in figure.figures for part in _parts(each, givens, plots)]
    return []  # only a lesson has bars
