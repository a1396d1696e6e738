"""The plane, with the boundary before and after a sample, beside the table of the whole run."""

from collections.abc import Sequence

from tutor.engine.figures import Beside, Entry, Figure, Line, Point, Table
from tutor.engine.formula import Ref
from tutor.engine.worksheet import Worksheet
from tutor.problems.givens import names
from tutor.problems.perceptron.training import State, Visit
from tutor.problems.planes import boundary, plane


def draw(sheet: Worksheet, visits: Sequence[Visit], samples: int, scene: int, hidden: set[str]) -> Figure:
    """Returns one visit's figure. `hidden` holds the ids of the steps that the learning rule has no use for."""
    now, table = visits[scene - 1], _table(visits, samples, hidden)
    if len(now.sample.x) != 2:
        return table
    points = [
        Point(each.sample.x[0], each.sample.x[1], (str(number) if samples > 1 else ""), each.sample.t or each.y)
        for number, each in enumerate(visits[:samples], 1)
    ]
    if now.after is now.before:
        lines = [_line(now.before, "z = 0", visits[-1].y.id)]
    else:
        known = (now.after.weights[0] if now.y.id in hidden else now.y).id
        lines = [_line(now.before, "before", known, faint=True), _line(now.after, "after", known)]
    return Beside([plane(sheet, points, lines), table])


def _line(state: State, label: str, sided_after: str, *, faint: bool = False) -> Line:
    return boundary(state.weights, state.offset, label, faint=faint, sided_after=sided_after)


def _table(visits: Sequence[Visit], samples: int, hidden: set[str]) -> Table:
    def worked(visit: Visit) -> dict[str, Ref]:
        cells = {"t": visit.sample.t, "net": visit.net, "z": visit.z, "y": visit.y, "L": visit.loss}
        return {heading: ref for heading, ref in cells.items() if ref}

    start = visits[0].before
    trains = visits[0].after is not start
    columns = [name for name in worked(visits[0]) if any(worked(each)[name].id not in hidden for each in visits)]
    headings = ["", *names("x", len(start.weights)), *columns]
    rows: list[list[Entry]] = []
    for index, visit in enumerate(visits):
        learnt: list[Entry] = [*visit.after.weights, "" if visit.after.bias is visit.before.bias else visit.after.bias]
        found = map(worked(visit).__getitem__, columns)
        rows.append([str(index % samples + 1), *visit.sample.x, *found, *(learnt if trains else ())])
    if not trains:
        return Table(headings, rows)
    first: list[Entry] = ["start", *[""] * (len(headings) - 1), *start.weights, start.bias]
    return Table([*headings, *(ref.symbol for ref in (*start.weights, start.bias))], [first, *rows])
