"""The plane, with the boundary before and after a sample, beside the table of the whole run."""

from collections.abc import Sequence

from tutor.engine.figures import Beside, Entry, Figure, Point, Table
from tutor.engine.worksheet import Worksheet
from tutor.problems.givens import names
from tutor.problems.perceptron.training import Visit
from tutor.problems.planes import boundary, plane


def draw(sheet: Worksheet, visits: Sequence[Visit], samples: int, scene: int) -> Figure:
    sample, before, _, y, after = visits[scene - 1]
    table = _table(visits, samples)
    if len(sample.x) != 2:
        return table
    points = [
        Point(each.sample.x[0], each.sample.x[1], (str(number) if samples > 1 else ""), each.sample.t or each.y)
        for number, each in enumerate(visits[:samples], 1)
    ]
    if not sample.t:
        lines = [boundary(*before, "z = 0", sided_after=visits[-1].y.id)]
    else:
        lines = [boundary(*before, "before", faint=True, sided_after=y.id), boundary(*after, "after", sided_after=y.id)]
    return Beside([plane(sheet, points, lines), table])


def _table(visits: Sequence[Visit], samples: int) -> Table:
    start, inputs = visits[0].before, names("x", len(visits[0].sample.x))
    rows: list[list[Entry]] = []
    for index, (sample, before, z, y, after) in enumerate(visits):
        learnt: list[Entry] = [*after.weights, "" if after.bias is before.bias else after.bias]
        rows.append([str(index % samples + 1), *sample.x, *([sample.t, z, y, *learnt] if sample.t else [z, y])])
    if not visits[0].sample.t:
        return Table(["", *inputs, "z", "y"], rows)
    headings = ["", *inputs, "t", "z", "y", *(weight.symbol for weight in start.weights), "b"]
    return Table(headings, [["start", *[""] * (len(inputs) + 3), *start.weights, start.bias], *rows])
