"""The loss over the epochs, the scores, and the size of each layer's gradient."""

from collections.abc import Iterator
from itertools import count
from math import ceil, floor, inf, log10
from typing import NamedTuple

from rich.text import Text

from tutor.lab.results import figure, percent
from tutor.lab.training import Run
from tutor.ui.medium import Medium, medium
from tutor.ui.palette import POSITIVES
from tutor.ui.pictures.canvas import Canvas
from tutor.ui.text import EIGHTHS, fitted, meter, spread

_FILL = POSITIVES[-1]
_SHORTEST_SPAN = 10  # epochs
_LEAST_LOSS = 0.001  # on the chart
_ROWS_FOR_AN_AXIS = 4
_LEAST_POWER, _MOST_POWER = -6, 1  # a gradient's bar runs from 10⁻⁶ to 10


class _Scale(NamedTuple):
    """The scale of the loss. Unless it starts at 0 it is logarithmic, so that a small loss still shows."""

    top: float
    bottom: float

    def share(self, loss: float) -> float:
        if not self.bottom:
            return loss / self.top
        return log10(max(loss, self.bottom) / self.bottom) / log10(self.top / self.bottom)


def draw_loss(run: Run, width: int, height: int, epochs: float) -> list[Text]:
    """Draws the scores, under a chart if there is room. `epochs` is where the run will end, or infinity."""
    scores = _scores(run, width)
    rows = height - len(scores)
    if rows < 1:
        return scores[:height] if height > 1 else [brief_scores(run, width)]
    span = int(epochs if epochs < inf else next(each for each in _spans() if each >= run.epoch))
    has_an_axis = rows >= _ROWS_FOR_AN_AXIS
    scale = _scale_of(run)
    top, bottom = (f"{end:g}" if 0.001 <= end < 10_000 else figure(end) for end in scale)
    left = max(len(top), len(bottom)) + 1
    chart = _chart(run, left, width, rows - 1 if has_an_axis else rows, span, scale)
    chart.write(0, chart.height - 1, bottom.rjust(left - 1), "muted")
    chart.write(0, 0, top.rjust(left - 1), "muted")
    start = Text.assemble((" " * left + "0", "muted"), ("  log scale" if scale.bottom else "", "faint"))
    axis = spread(start, Text(f"{span:,} epochs", "muted"), width)
    return [*chart.lines(), axis, *scores] if has_an_axis else [*chart.lines(), *scores]


def brief_scores(run: Run, width: int) -> Text:
    """Returns the training and test scores on one line."""
    parts = []
    for name, points, style in (("train", run.train, "accent"), ("test", run.test, "warn")):
        if len(points.x):
            accuracy = run.accuracy(points)
            score = f"loss {figure(run.loss(points))}" if accuracy is None else f"{percent(accuracy)} right"
            parts.append(Text.assemble((f"{name} ", style), score))
    return fitted(Text("   ").join(parts), width)


def draw_gradients(run: Run, width: int, height: int) -> list[Text]:
    """Draws a bar for each layer, on a log scale. With too few rows, it shows only the two end layers."""
    if run.setup.perceptron:
        return [fitted(Text("A step has no gradient.", "muted"), width)][:height]
    sizes = run.gradient_sizes()
    layers = list(zip([*(f"layer {number}" for number in range(1, len(sizes))), "output"], sizes, strict=True))
    if height < len(layers):
        layers = [layers[0], layers[-1]]
    if height < len(layers):
        ends = (Text.assemble((f"{name} ", "muted"), figure(size)) for name, size in layers)
        return [fitted(Text("   ").join(ends), width)][:height]
    return [
        Text.assemble((f"{name:8}", "muted"), meter(_share_of_the_bar(size), width - 17), f" {figure(size)}")
        for name, size in layers
    ]


def _share_of_the_bar(size: float) -> float:
    power = min(log10(max(size, 10**_LEAST_POWER)), _MOST_POWER)
    return (power - _LEAST_POWER) / (_MOST_POWER - _LEAST_POWER)


def _scores(run: Run, width: int) -> list[Text]:
    lines = []
    for name, points, mark in (("training", run.train, ("█", _fill())), ("test", run.test, (_dot(), "warn"))):
        if len(points.x):
            line = Text.assemble(mark, (f" {name:9}loss ", "muted"), (f"{figure(run.loss(points)):7}", "strong"))
            if (accuracy := run.accuracy(points)) is not None:
                line.append_text(Text.assemble((f"{percent(accuracy):>4}", "strong"), (" right", "muted")))
            lines.append(fitted(line, width))
    return lines


def _scale_of(run: Run) -> _Scale:
    if run.setup.perceptron:  # its loss is a share, and is often 0
        return _Scale(1, 0)
    losses = run.losses + run.test_losses
    least, most = max(min(losses), _LEAST_LOSS), max(*losses, _LEAST_LOSS)
    return _Scale(10.0 ** (floor(log10(most)) + 1), 10.0 ** floor(log10(least)))


def _chart(run: Run, left: int, width: int, rows: int, span: int, scale: _Scale) -> Canvas:
    canvas, columns = Canvas(width, rows), max(width - left, 2)
    for column in range(columns):
        x, epoch = left + column, round(column * span / (columns - 1))
        if epoch > run.epoch:
            canvas.write(x, rows - 1, "·", "faint")
            continue
        eighths = max(round(scale.share(run.losses[epoch]) * rows * 8), 1)
        is_dotted = bool(run.test_losses) and column % 2 == 0
        dot = min(int(scale.share(run.test_losses[epoch]) * rows), rows - 1) if is_dotted else None
        for row in range(ceil(eighths / 8)):
            filled = min(eighths - 8 * row, 8)
            # A dot can lie on a shade but not on a block, so its cell is rounded to full or empty.
            if filled >= (4 if row == dot else 8) and medium() is Medium.COLOUR:
                canvas.shade(x, rows - 1 - row, _FILL)
            else:
                canvas.write(x, rows - 1 - row, EIGHTHS[filled], _fill())
        if dot is not None:
            canvas.write(x, rows - 1 - dot, _dot(), "warn")
    return canvas


def _dot() -> str:
    """In ASCII, • would be spelt as one of the bars is."""
    return "○" if medium() is Medium.ASCII else "•"


def _fill() -> str:
    return _FILL if medium() is Medium.COLOUR else "accent"


def _spans() -> Iterator[float]:
    """Yields the lengths that the axis of epochs may have.

    They grow in jumps, so that the chart is seldom redrawn as a whole.
    """
    return (_SHORTEST_SPAN * multiple * 10**power for power in count() for multiple in (1, 1.5, 2, 3, 5, 8))
