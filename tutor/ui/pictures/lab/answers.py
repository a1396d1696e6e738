"""The main picture: what the network gives everywhere, with the points on top."""

import numpy as np
from rich.text import Text

from tutor.lab.data import Points, inputs_for
from tutor.lab.functions import Array
from tutor.lab.network import Network
from tutor.lab.setup import Task
from tutor.lab.training import Run
from tutor.ui.pictures.canvas import Canvas, Point
from tutor.ui.pictures.lab.window import Classes, draw_curve, frame_for, shade, spots_in, swatch
from tutor.ui.pictures.plot.frame import Frame
from tutor.ui.text import fitted, spread

_MARKS = (("○", "warn"), ("●", "lit"), ("◆", "good"))  # of the three classes
_CELLS_A_POINT = 6  # any more points would hide the shading
_LONGEST_NAME, _SWATCH = 16, 4  # columns, each with a space before it
_LEAST_ROWS, _ROWS_FOR_A_SCALE = 2, 9


def draw_answers(run: Run, width: int, height: int, *, tested: bool = False) -> list[Text]:
    """Draws the network's outputs with the training points or the test points, and a legend beneath."""
    if height - 1 < _LEAST_ROWS or width < 2:
        return []
    frame = frame_for(run, width, height - 1)
    points = run.test if tested else run.train
    shown = min(len(points.x), max(width * (height - 1) // _CELLS_A_POINT, 4))
    canvas = Canvas(width, height - 1)
    _paint(canvas, frame, run, run.network, points, shown)
    key = _legend(run, width)
    notes = _notes_on_the_points(shown, len(points.x), tested=tested)
    note = next((each for each in notes if key.cell_len + 2 + len(each) <= width), "")
    return [*canvas.lines(), spread(key, Text(note, "warn" if tested else "muted"), width)]


def draw_update(run: Run, before: Network, shown: Network, worked: Array, width: int, height: int) -> list[Text]:
    """Draws the network from before or after an update, with the points that it used and the old boundary."""
    if height < _LEAST_ROWS or width < 2:
        return []
    frame, canvas = frame_for(run, width, height), Canvas(width, height)
    _paint(canvas, frame, run, shown, run.train, max(width * height // (3 * _CELLS_A_POINT), 4))
    spots = spots_in(frame, run.table)
    old = before.outputs(inputs_for(spots, run.setup.extras))
    if run.table.task is Task.CURVE:
        marks = _cells(frame, np.column_stack([spots, old])) if shown is not before else []
    else:
        classes = _classes_and_strengths(old)[0].reshape(-1, width)[::2]
        changes = np.diff(classes, axis=0, append=classes[-1:]) | np.diff(classes, axis=1, append=classes[:, -1:])
        marks = [(x, y) for y, x in np.argwhere(changes).tolist()]
    for x, y in marks:
        if run.table.task is not Task.CURVE or canvas.is_blank(x, y):  # the new curve must stay whole
            canvas.write(x, y, "·", "strong")
    for x, y in _cells(frame, worked):
        canvas.write(x, y, "★", "strong")
    return canvas.lines()


def _notes_on_the_points(shown: int, total: int, *, tested: bool) -> list[str]:
    """Returns the ways to say which points are drawn, longest first."""
    count = f"{shown} of {total}" if shown < total else str(shown)
    if tested:
        return [f"{count} test points", "test points", "test"]
    return [f"{count} training points", count] if shown < total else [f"{count} training points"]


def _legend(run: Run, width: int) -> Text:
    if run.table.task is Task.CURVE:
        return Text.assemble(("•", "warn"), (" target  ", "muted"), ("━", "accent"), (" network", "muted"))
    room = min((width + 1) // len(run.table.classes) - _SWATCH, _LONGEST_NAME)
    lead = " " if run.table.title or room < len(" class 0") else " class "  # a file has its own names for them
    entries = [
        Text.assemble(*swatch(index, *_MARKS[index]), fitted(Text(lead + name, "muted"), max(room, 2)))
        for index, name in enumerate(run.table.classes)
    ]
    return Text(" ").join(entries)


def _paint(canvas: Canvas, frame: Frame, run: Run, network: Network, points: Points, most: int) -> None:
    spots = spots_in(frame, run.table)
    y = network.outputs(inputs_for(spots, run.setup.extras))
    if run.table.task is Task.CURVE:
        _write_the_scales(canvas, frame, ("x", "y"))
        for cell in _cells(frame, np.column_stack([points.spots, points.answers])[:most]):
            canvas.write(*cell, "•", "warn")
        draw_curve(canvas, frame, spots, y[:, 0])
        return
    cells = _cells(frame, points.spots[:most])
    # The boundary may cross a point's cell. It is shaded for the point itself, so that it agrees with the score.
    by_cell = y.reshape(frame.up.cells, 2, frame.across.cells, -1)  # each cell has two halves
    for (column, row), output in zip(cells, network.outputs(points.x[:most]), strict=True):
        if frame.holds(column, row):
            by_cell[row, :, column] = output
    shade(canvas, frame, *_classes_and_strengths(by_cell.reshape(y.shape)))
    _write_the_scales(canvas, frame, ("x₁", "x₂"))
    for cell, answer in zip(cells, points.answers.tolist(), strict=False):
        canvas.write(*cell, *_MARKS[int(answer)])


def _classes_and_strengths(y: Array) -> tuple[Classes, Array]:
    """A class is as strong as its lead over the next most likely one."""
    chances = np.hstack([1 - y, y]) if y.shape[1] == 1 else y
    ordered = np.sort(chances, axis=1)
    return chances.argmax(axis=1), ordered[:, -1] - ordered[:, -2]


def _cells(frame: Frame, spots: Array) -> list[Point]:
    return [(round(x), round(y)) for x, y in map(frame.cell, spots.tolist())]


def _write_the_scales(canvas: Canvas, frame: Frame, names: tuple[str, str]) -> None:
    """Writes them inside the picture's edges, so that they take no room from it."""
    bottom = frame.up.cells - 1
    if frame.up.cells < _ROWS_FOR_A_SCALE:
        return
    for y, label in frame.up.ticks():
        canvas.write(0, bottom - y, f"{label:>2}" if 0 < y < bottom else "", "muted")
    for x, label in frame.across.ticks():
        canvas.write(x - len(label) + 1, bottom, label if 1 < x < canvas.width - 3 else "", "muted")
    canvas.write(canvas.width - len(names[0]), bottom, names[0], "muted")
    canvas.write(0, 0, names[1], "muted")
