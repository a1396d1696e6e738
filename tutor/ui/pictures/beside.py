"""Figures that share a board. What holds numbers takes the room that it needs, and the plots share the rest."""

from collections.abc import Sequence
from math import ceil

from rich.text import Text

from tutor.engine.figures import Beside, Matrices, Plot, Table
from tutor.ui.pictures.matrices import draw_matrices
from tutor.ui.pictures.plot import draw_plot
from tutor.ui.pictures.table import draw_table, readable_width
from tutor.ui.pictures.view import View
from tutor.ui.text import centred, side_by_side, width_of

Block = list[Text]

_GAP = 3
_LEAST_PLOT_WIDTH = 14
_LEAST_CURVE_WIDTH = 19
_TALLEST_PLANE = 15
_FOUR_PLANES_APART = 42  # in less width, four small planes fit in a row only with one column between them


def draw_beside(figure: Beside, view: View, width: int, height: int) -> Block:
    plots = [each for each in figure.figures if isinstance(each, Plot)]
    numbers = [each for each in figure.figures if not isinstance(each, Plot)]
    if not numbers:
        return _plots_alone(plots, view, width, height)
    if plots and (lines := _in_a_row(figure, view, width, height)):
        return lines
    view.drawn.clear()
    lines = _numbers_alone(numbers, view, width, height)
    above = _grid(plots, view, width, height - len(lines) - 1) if plots else []
    return _stacked([above, lines], gap=1)


def _numbers(figure: Table | Matrices, view: View, width: int, height: int) -> Block:
    if isinstance(figure, Table):
        return draw_table(figure, view, width, height)
    return draw_matrices(figure, view, width, height)


def _in_a_row(figure: Beside, view: View, width: int, height: int) -> Block:
    """Puts all the parts side by side. It gives no lines unless every part has room."""
    plots = sum(isinstance(each, Plot) for each in figure.figures)
    most = width - plots * (_LEAST_PLOT_WIDTH + _GAP)
    readable = max((readable_width(each, view) for each in figure.figures if isinstance(each, Table)), default=0)
    for room in (max(width // 2, min(readable, most)), most):
        view.drawn.clear()
        blocks = {
            index: _numbers(each, view, room, height)
            for index, each in enumerate(figure.figures)
            if not isinstance(each, Plot)
        }
        if all(_is_one_table(figure.figures[index], block, height) for index, block in blocks.items()):
            break
    else:
        return []
    share = (width + _GAP - sum(width_of(block) + _GAP for block in blocks.values())) // plots - _GAP
    drawn = [
        draw_plot(each, view, share, height) if isinstance(each, Plot) else blocks[index]
        for index, each in enumerate(figure.figures)
    ]
    return _side_by_side_centred(drawn, _GAP) if all(drawn) else []


def _is_one_table(figure: Plot | Table | Matrices, block: Block, height: int) -> bool:
    """Whether it fits with its columns side by side, and was not folded for lack of width."""
    if not block or len(block) > height:
        return False
    return not isinstance(figure, Table) or all(heading in block[0].plain for heading in figure.headings)


def _numbers_alone(figures: Sequence[Table | Matrices], view: View, width: int, height: int) -> Block:
    """Puts the tables and matrices side by side if they fit, and otherwise one under another."""
    *firsts, last = figures
    blocks = [_numbers(each, view, width // len(figures), height) for each in firsts]
    beside = _numbers(last, view, width - sum(width_of(block) + _GAP for block in blocks), height)
    if beside and all(blocks):
        return _side_by_side_centred([*blocks, beside], _GAP)
    view.drawn.clear()
    return _stacked([_numbers(each, view, width, height // len(figures)) for each in figures], gap=0)


def _plots_alone(plots: Sequence[Plot], view: View, width: int, height: int) -> Block:
    if lines := _grid(plots, view, width, height):
        return lines
    if all(plot.lattice for plot in plots):  # their points are the question, so they are drawn however tall they are
        taller = (_grid(plots, view, width, rows) for rows in range(height + 1, _TALLEST_PLANE * len(plots)))
        return next(filter(None, taller), [])
    in_play = (plot for plot in plots for point in plot.points if view.wanted & {*point.across.needs, *point.up.needs})
    touched = (plot for plot in plots for line in plot.lines if view.wanted & set(line.a.needs))
    return draw_plot(next(in_play, None) or next(touched, plots[-1]), view, width, height)


def _grid(plots: Sequence[Plot], view: View, width: int, height: int) -> Block:
    """Draws all the plots, in as many rows as makes them largest. It gives no lines unless every one has room."""
    gap = _gap_between_plots(width)

    def room(across: int) -> tuple[int, int]:
        down = ceil(len(plots) / across)
        return (width + gap) // across - gap, height // down

    def size(across: int) -> float:
        columns, rows = room(across)
        return min(columns / 2.5, rows - 2)

    for across in sorted(range(1, len(plots) + 1), key=size, reverse=True):
        columns, rows = room(across)
        if columns < _LEAST_CURVE_WIDTH and not plots[0].lattice:
            continue
        blocks = [draw_plot(plot, view, columns, rows) for plot in plots]
        if all(blocks):
            return _stacked(
                [_side_by_side_centred(blocks[at : at + across], gap) for at in range(0, len(blocks), across)], gap=0
            )
    return []


def _gap_between_plots(width: int) -> int:
    if width > 60:
        return _GAP
    return 2 if width >= _FOUR_PLANES_APART else 1


def _side_by_side_centred(blocks: Sequence[Block], gap: int) -> Block:
    """Puts the blocks side by side, with their middles level."""
    tallest = max(map(len, blocks))
    return side_by_side([[Text()] * ((tallest - len(block)) // 2) + block for block in blocks], gap)


def _stacked(blocks: Sequence[Block], gap: int) -> Block:
    widest = max(map(width_of, blocks))
    lines: Block = []
    for block in filter(None, blocks):
        lines += [Text()] * (gap if lines else 0) + centred(block, widest)
    return lines
