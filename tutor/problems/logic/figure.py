"""The table of targets beside what the learner's last design gives and, with two inputs, its lines."""

from itertools import count, islice

from tutor.engine.figures import Beside, Entry, Figure, Line, Point, Table, Tick
from tutor.engine.formula import BySign, Const, Formula, Ref, dot
from tutor.engine.worksheet import Worksheet
from tutor.problems import planes
from tutor.problems.logic.design import Checker, Rules, decimal

_Unit = tuple[list[Formula], Formula]  # its weights and its bias
_MOST_SHOWN = 4  # hidden units


def draw(sheet: Worksheet, checker: Checker, design: Ref) -> Figure:
    rules, layers = checker.rules, _typed_units(checker.rules, design)
    is_small = len(layers) == 2 and len(layers[0]) <= _MOST_SHOWN
    rows: list[list[Entry]] = []
    for spot, target in checker.rows.items():
        inputs: list[Formula] = [Const(decimal(part)) for part in spot]
        nets = [dot(weights, inputs) + bias for weights, bias in layers[0]]
        outputs = [_step(rules, z) for z in nets]
        rows.append([*inputs, Const(target)])
        if len(layers) == 1:
            rows[-1] += [*nets, *outputs, Tick(outputs[0] - target)]
        elif is_small:
            ((weights, bias),) = layers[1]
            y = _step(rules, dot(weights, outputs) + bias)
            rows[-1] += [*outputs, y, Tick(y - target)]
    yours = []
    if len(layers) == 1:
        yours = ["net − θ" if rules.thresholds else "z", "y"]
    elif is_small:
        yours = [*rules.unit_names[0], "y"]
    table = Table([*checker.inputs, "t", *(f"your {name}" for name in yours), *([""] if yours else [])], rows)
    if len(checker.inputs) != 2:
        return table
    points = [Point(Const(decimal(x)), Const(decimal(y)), positive=Const(t)) for (x, y), t in checker.rows.items()]
    sided_after = design.id if len(layers) == 1 else ""
    lines = [
        Line(
            weights[0], weights[1], bias, f"your {rules.unit_names[0][at]}", faint=at % 2 == 1, sided_after=sided_after
        )
        for at, (weights, bias) in enumerate(layers[0][:_MOST_SHOWN])
    ]
    plane = planes.plane(sheet, points, lines, least=(0, 1))
    return Beside([plane._replace(axes=(checker.inputs[0], checker.inputs[1])), table])


def _typed_units(rules: Rules, design: Ref) -> list[list[_Unit]]:
    parts = (Ref(f"{design.id}.{number}", "") for number in count(1))

    def unit(senders: int) -> _Unit:
        weights, last = list[Formula](islice(parts, senders)), next(parts)
        return weights, -last if rules.thresholds else last

    return [[unit(senders) for _ in range(units)] for senders, units in zip(rules.sizes, rules.sizes[1:], strict=False)]


def _step(rules: Rules, z: Formula) -> Formula:
    return BySign(z, rules.off, 1 if rules.fires_at_zero else rules.off, 1)
