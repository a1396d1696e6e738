"""A network from afar: columns of circles, each joined to every circle of the next."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tutor.engine.figures import Outline
from tutor.printing.document import Disc, Label, Mark, Path, Picture
from tutor.printing.figures.givens import Givens
from tutor.printing.figures.sizes import LABEL_HEIGHT, PAGE_WIDTH, text_width
from tutor.printing.prose import prose

_MOST_CIRCLES, _WHEN_CUT = 8, 7  # places in a column
_LEAST_PITCH = 80
_MOST_COLUMNS = 24


class Column(NamedTuple):
    title: str
    units: int | None  # None where that is the question
    below: str = ""
    names: Sequence[str] = ()


def draw_outline(figure: Outline, givens: Givens) -> list[Picture]:
    columns = [
        Column(layer.title, layer.units, givens.cell(layer.size) or f"{layer.size.label}?") for layer in figure.layers
    ]
    return draw_columns(columns) if len(columns) <= _MOST_COLUMNS else []


def draw_columns(columns: Sequence[Column]) -> list[Picture]:
    """A deep network goes on in another row, which begins with the last layer of the row before."""
    widest = max(text_width(text) for column in columns for text in (column.title, column.below)) + 8
    pitch = max(widest, _LEAST_PITCH)
    in_a_row = max(int((PAGE_WIDTH - widest) // pitch), 1)
    return [_row(columns[at : at + in_a_row + 1], pitch, widest) for at in range(0, len(columns) - 1, in_a_row)]


def _shown(column: Column) -> list[int | None]:
    """The units that are drawn. None stands for those that are left out."""
    if column.units is None:  # any more circles could be more than the answer
        return [0, None, -1]
    if column.units <= _MOST_CIRCLES:
        return list(range(column.units))
    return [*range(_WHEN_CUT // 2), None, *range(-(_WHEN_CUT // 2), 0)]


def _row(columns: Sequence[Column], pitch: float, widest: float) -> Picture:
    radius = 10 if columns[0].names else 5
    row_gap, top = 2 * radius + 4, LABEL_HEIGHT + 6
    height = row_gap * max(len(_shown(column)) for column in columns)
    marks: list[Mark] = []
    circles = []
    for at, column in enumerate(columns):
        x, shown = widest / 2 + at * pitch, _shown(column)
        spots = [(x, top + height / 2 + row_gap * (index - (len(shown) - 1) / 2)) for index in range(len(shown))]
        circles.append([spot for spot, unit in zip(spots, shown, strict=True) if unit is not None])
        marks.append(Label((x, LABEL_HEIGHT / 2), (column.title,)))
        marks += [Label((x, top + height + 8), prose(column.below))] if column.below else []
        for spot, unit in zip(spots, shown, strict=True):
            if unit is None:
                marks += [Disc((x, spot[1] + shift), 0.4, "black") for shift in (-3, 0, 3)]
            else:
                marks += [Disc(spot, radius), *([Label(spot, prose(column.names[unit]))] if column.names else [])]
    edges = [[start, end] for senders, receivers in pairwise(circles) for start in senders for end in receivers]
    below = LABEL_HEIGHT + 4 if any(column.below for column in columns) else 0
    return Picture(widest + pitch * (len(columns) - 1), top + height + below, [Path(edges, "faint"), *marks])
