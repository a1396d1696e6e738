"""A small picture for each hidden unit, of its output over the same plane as the main picture."""

from math import ceil

import numpy as np
from rich.text import Text

from tutor.lab.data import inputs_for
from tutor.lab.functions import Array
from tutor.lab.results import dead_units
from tutor.lab.setup import Activation, Task
from tutor.lab.training import Run
from tutor.shapes.axis import Axis
from tutor.ui.pictures.canvas import Canvas
from tutor.ui.pictures.lab.window import backdrop, draw_curve, frame_for, shade_by_sign, spots_in
from tutor.ui.text import wrap

_LEAST_ROWS, _LEAST_COLUMNS = 2, 3  # of one picture
_LABEL = 2  # columns, for a layer's number


def draw_units(run: Run, width: int, height: int, *, if_cut: str = "") -> list[Text]:
    """Draws a row of pictures for each layer that there is room for. `if_cut` is said if some are left out."""
    sizes = run.network.sizes[1:-1]
    if not sizes:
        return wrap("There is no hidden layer: the inputs go straight to the output.", width, "muted")[:height]
    # Layers that touch are hard to tell apart, so they do that only in the view that must show them all.
    gap = 1 if if_cut or (_LEAST_ROWS + 1) * len(sizes) <= height + 1 else 0
    is_cut = (_LEAST_ROWS + gap) * len(sizes) > height + gap
    says_it_is_cut = is_cut and bool(if_cut) and height > _LEAST_ROWS
    room = height - 1 if says_it_is_cut else height
    sizes = sizes[: (room + gap) // (_LEAST_ROWS + gap)]
    label = _LABEL if len(run.setup.hidden) > 1 else 0
    if not sizes or width - label + 1 < (_LEAST_COLUMNS + 1) * max(sizes):
        return wrap(if_cut, width, "muted")[:height]
    across, columns, rows = _largest_pictures(sizes, width - label, room, gap)
    lines: list[Text] = []
    for number, pictures in enumerate(_pictures(run, len(sizes), across, columns, rows), 1):
        for strip in pictures:
            lines += [Text()] * (gap if lines else 0)
            for y, line in enumerate(strip):
                name = str(number) if label and y == 0 else ""
                lines.append(Text.assemble((name.ljust(label), "muted"), line))
    return lines + ([Text(if_cut, "muted")] if says_it_is_cut else [])


def _largest_pictures(sizes: list[int], width: int, height: int, gap: int) -> tuple[int, int, int]:
    """Returns how many pictures stand side by side, and the columns and rows of each.

    A layer takes two strips if that makes them larger.
    """

    def fitted_to(across: int) -> tuple[int, int, int]:
        strips = sum(ceil(size / across) for size in sizes)
        columns = (width + 1) // across - 1
        rows = min((height + gap) // strips - gap, max((columns + 1) // 2, _LEAST_ROWS))
        return across, min(columns, 2 * rows + 2), rows

    return max(map(fitted_to, (max(sizes), ceil(max(sizes) / 2))), key=lambda fit: fit[2])


def _pictures(run: Run, layers: int, across: int, columns: int, rows: int) -> list[list[list[Text]]]:
    """Returns each layer's strips of pictures."""
    frame = frame_for(run, columns, rows)
    is_a_curve = run.table.task is Task.CURVE
    spots = spots_in(frame, run.table)
    outputs = run.network.forward(inputs_for(spots, run.setup.extras))[0][1 : layers + 1]
    if is_a_curve:
        frame = frame._replace(up=Axis(-1 + 1 / (2 * rows), 1 - 1 / (2 * rows), rows, 1))
    drawn = []
    for layer, activation, dead in zip(outputs, run.network.activations, dead_units(run), strict=False):
        strips = [Canvas(across * (columns + 1) - 1, rows) for _ in range(0, layer.shape[1], across)]
        for unit, values in enumerate(_from_minus_one_to_one(layer, activation).T):
            canvas = strips[unit // across]
            place = frame._replace(left=unit % across * (columns + 1))
            if dead[unit]:
                backdrop(canvas, place)
                canvas.write(place.left, (rows - 1) // 2, ("dead" if columns > 3 else "✗").center(columns), "bad")
            elif is_a_curve:
                backdrop(canvas, place)
                draw_curve(canvas, place, spots, values)
            else:
                shade_by_sign(canvas, place, values)
        drawn.append([canvas.lines() for canvas in strips])
    return drawn


def _from_minus_one_to_one(outputs: Array, activation: Activation) -> Array:
    """A unit with no limit to its output is scaled by its largest."""
    if activation is Activation.TANH:
        return outputs
    if activation is Activation.SIGMOID:
        return 2 * outputs - 1
    largest = np.abs(outputs).max(axis=0)
    scaled: Array = outputs / np.where(largest > 0, largest, 1)
    return scaled
