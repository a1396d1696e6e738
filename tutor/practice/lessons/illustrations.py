"""A page's pictures as the engine's figures. In them, the id of a value is the expression that gives it."""

from tutor.engine import figures
from tutor.engine.calculus import derivative
from tutor.engine.figures import ACROSS, UP, Cell, Figure, Plot
from tutor.engine.formula import Const, Formula, Ref
from tutor.engine.trees import substitute
from tutor.practice.lessons.pages import Bars, Circuit, Graph, Line, Node, Plane, Point, Table
from tutor.practice.lessons.values import PLACEHOLDER, Values

ALWAYS = "1"  # the id of a value that is never hidden


def figure_of(picture: Plane | Graph | Bars | Table | Circuit, values: Values) -> Figure:
    match picture:
        case Plane():
            lines = [_line(line, values) for line in picture.lines if values.hold(line.when)]
            points = _points(picture.points, values)
            return Plot(picture.axes, picture.across, picture.up, points=points, lines=lines, lattice=True, large=True)
        case Graph():
            return _graph(picture, values)
        case Bars():
            bars = tuple(
                (values.fill(bar.label), str(bar.height) if values.hold(bar.when) else "") for bar in picture.bars
            )
            return figures.Bars(bars, picture.top)
        case Table():
            rows = [[_entry(text, values) for text in row] for row in picture.rows]
            return figures.Table(list(map(values.fill, picture.headings)), rows)
        case Circuit():
            nodes = [_node(node) for column in picture.columns for node in column]
            links = tuple(figures.Link(link.start, link.end, _cell(link.label)) for link in picture.links)
            return figures.Circuit(nodes, links, boxed=True)


def _graph(graph: Graph, values: Values) -> Plot:
    formulas, axes = values.formulas, dict(zip(graph.vary, (ACROSS, UP), strict=False))

    def plotted(expression: str) -> Formula:
        return substitute(formulas.in_terms_of(formulas.parse(expression), axes.keys()), axes)

    curves = [
        figures.Curve(plotted(each.of), each.label, each.faint) for each in graph.curves if values.hold(each.when)
    ]
    here = formulas.parse(graph.vary[0])
    return Plot(
        graph.axes,
        graph.across,
        graph.up,
        named_curves=curves,
        contours=plotted(graph.contours) if graph.contours else None,
        points=_points(graph.points, values),
        lines=[_tangent(curves[0].height, here)] if values.hold(graph.tangent) else [],
        path=graph.path,
        large=True,
    )


def _tangent(curve: Formula, at: Formula) -> figures.Line:
    height, slope = (substitute(each, {ACROSS.id: at}) for each in (curve, derivative(curve, ACROSS.id)))
    return figures.Line(slope, Const(-1), height - slope * at, "tangent", around=at)


def _points(points: list[Point], values: Values) -> list[figures.Point]:
    parse = values.formulas.parse
    return [
        figures.Point(
            parse(point.at[0]),
            parse(point.at[1]),
            values.fill(f" {point.label}" if point.label else ""),
            None if point.target is None else parse(point.target),
            parse(point.wrong),
        )
        for point in points
        if values.hold(point.when)
    ]


def _line(line: Line, values: Values) -> figures.Line:
    a, b, c = map(values.formulas.parse, (*line.weights, line.bias))
    return figures.Line(a, b, c, line.label, line.faint, sided_after=ALWAYS if line.shaded else "")


def _entry(text: str, values: Values) -> figures.Entry:
    if (match := PLACEHOLDER.fullmatch(text)) and not match["places"]:
        return Ref(match["expression"], "")
    return figures.Words(values.fill(text))


def _node(node: Node) -> figures.Node:
    return figures.Node(node.name, node.name, Cell(node.value), note=_cell(node.note))


def _cell(text: str) -> Cell:
    """Builds a cell from words that have at most one value in them, such as "×{x}"."""
    if match := PLACEHOLDER.search(text):
        return Cell(match["expression"], text[: match.start()], text[match.end() :])
    return Cell(label=text)
