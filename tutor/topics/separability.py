"""Linear separability, logic gates and XOR."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations, product
from random import Random

from tutor.engine.answers import Choice, Witness
from tutor.engine.figures import Beside, Entry, Line, Point, Table
from tutor.engine.formula import BySign, Const, Formula, Ref, Several, dot, total
from tutor.engine.notation import in_symbols
from tutor.engine.numbers import show
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems import planes
from tutor.problems.activations import Activation
from tutor.problems.givens import Givens, Num, listed, names, number
from tutor.problems.layers import Layer
from tutor.topics.skill import Draft, Skill

Spot = tuple[int, int]

# Each gate's outputs for (0, 0), (0, 1), (1, 0) and (1, 1).
GATES = {
    "AND": (0, 0, 0, 1),
    "OR": (0, 1, 1, 1),
    "NAND": (1, 1, 1, 0),
    "NOR": (1, 0, 0, 0),
    "x₁ AND NOT x₂": (0, 0, 1, 0),
    "x₂ AND NOT x₁": (0, 1, 0, 0),
    "x₁ OR NOT x₂": (1, 0, 1, 1),
    "x₂ OR NOT x₁": (1, 1, 0, 1),
    "XOR": (0, 1, 1, 0),
    "XNOR": (1, 0, 0, 1),
}
_GRID = range(4)
# Smallest first. On the grid, if any line parts two sets, then one with such weights does.
_NORMALS = sorted(product(range(-6, 7), repeat=2), key=lambda w: abs(w[0]) + abs(w[1]))[1:]


def separator(positive: Sequence[Spot], negative: Sequence[Spot]) -> tuple[Decimal, ...] | None:
    """Weights and a bias that give z > 0 on one set and z < 0 on the other, if there are any."""
    for a, b in _NORMALS:
        low, high = max(a * x + b * y for x, y in negative), min(a * x + b * y for x, y in positive)
        if low < high:
            return Decimal(a), Decimal(b), Decimal(-(low + high)) / 2
    return None


def _spot(spot: Sequence[int]) -> str:
    return f"({', '.join(show(Decimal(part)) for part in spot)})"


class Gate(Givens, tag="separability.gate"):
    gate: str
    off: int  # an input that is off: 0 or −1
    tie: int  # the output at z = 0

    def build(self) -> Worksheet:
        sheet = Worksheet()
        rows = dict(zip(product((self.off, 1), (self.off, 1)), GATES[self.gate], strict=True))
        found = separator([x for x, t in rows.items() if t], [x for x, t in rows.items() if not t])
        w1, w2, b = (Ref(f"gate.{part}", symbol) for part, symbol in enumerate(("w₁", "w₂", "b"), 1))
        nets = {x: dot((w1, w2), map(Const, x)) + b for x in rows}
        outputs = {x: BySign(z, 0, self.tie, 1) for x, z in nets.items()}

        def fault(typed: tuple[Decimal, ...]) -> str | None:
            if not typed:
                return "It can be done: a straight line can part the ● from the ○." if found else None
            values = dict(zip((w1.id, w2.id, b.id), typed, strict=True)).__getitem__
            for x, t in rows.items():
                if (y := outputs[x].evaluate(values)) != t:
                    z = nets[x].evaluate(values)
                    return (
                        f"That fails at x = {_spot(x)}: z = {show(z)} gives {y}, and {self.gate} gives {t}."
                        + " Mind the rule at z = 0." * (not z)
                    )
            return None

        signs = ("<", "≥") if self.tie else ("≤", ">")
        needs = listed([f"{_linear([*x, 1], ('w₁', 'w₂', 'b'))} {signs[t]} 0" for x, t in rows.items()])
        lead = (
            f"Try w₁ = {show(found[0])} and w₂ = {show(found[1])}, and find a b that fits."
            if found
            else "Add the first and last, then the middle two, and compare."
        )
        meaning = "Three values with commas between them, or “impossible”"
        gate = sheet.step(
            "gate",
            "w₁, w₂, b",
            meaning,
            "gate",
            Several(*map(Const, found or ())),
            answer=Witness((w1.symbol, w2.symbol, b.symbol), fault),
            clues=(f"You need {needs}.", lead),
            stage="Your gate",
        )
        points = [Point(Const(x[0]), Const(x[1]), positive=Const(t)) for x, t in rows.items()]
        table: list[list[Entry]] = [[*map(Const, (*x, t)), nets[x], outputs[x]] for x, t in rows.items()]
        figure = Beside(
            [
                planes.plane(sheet, points, [Line(w1, w2, b, "your line")], least=(0, 1)),
                Table(["x₁", "x₂", "t", "your z", "your y"], table),
            ]
        )
        setting = f"y = 1 if w₁x₁ + w₂x₂ + b {signs[1]} 0, else 0."
        setting += f" An input is 1 for true and {show(Decimal(self.off))} for false."
        sheet.want(gate, f"Which of these (w₁, w₂, b) give {self.gate}?")
        return sheet.finish(setting, f"Find weights and a bias for {self.gate}, if there are any.", [gate], figure)


def _linear(numbers: Sequence[Num | Decimal], symbols: Sequence[str]) -> str:
    """A weighted sum as a person writes it: "x₁ − 2x₂ + 0.5". An empty symbol is a constant."""
    text = ""
    for value, symbol in zip(numbers, symbols, strict=True):
        if exact := value if isinstance(value, Decimal) else number(value):
            size = "" if abs(exact) == 1 and symbol else show(abs(exact))
            text += (" − " if exact < 0 else " + ") + size + symbol
    return text.removeprefix(" + ").replace(" − ", "−", text.startswith(" − "))


def gate(rng: Random) -> Iterator[Draft]:
    while True:
        yield Draft(Gate(rng.choice([*GATES, "AND", "OR", "XOR"]), rng.choice([0, 0, 0, -1]), rng.choice([1, 1, 0])))


class Points(Givens, tag="separability.points"):
    sets: list[tuple[list[Spot], list[Spot]]]  # each one's positive and negative points

    def build(self) -> Worksheet:
        sheet, lines = Worksheet(), [separator(*each) for each in self.sets]
        answer = Choice(
            tuple(
                f"● {' '.join(map(_spot, positive))}   ○ {' '.join(map(_spot, negative))}"
                for positive, negative in self.sets
            ),
            many=True,
            reasons=tuple(
                f"The line {_linear(line, ('x₁', 'x₂', ''))} = 0 parts them." if line else _obstacle(*each)
                for each, line in zip(self.sets, lines, strict=True)
            ),
            explained=True,
        )
        key = Several(*(Const(number) for number, line in enumerate(lines, 1) if line))
        clues = [f"Take {letter}. {reason}" for letter, reason in zip("AB", answer.reasons, strict=False)]
        meaning = "Multiple select (MSQ): every right option, such as A, C"
        step = sheet.step("answer", "answer", meaning, "separable", key, answer=answer, clues=clues, stage="")
        plots = []
        for letter, each, line in zip(answer.letters, self.sets, lines, strict=True):
            points = [
                Point(Const(x), Const(y), positive=Const(t))
                for t, spots in zip((1, 0), each, strict=True)
                for x, y in spots
            ]
            parting = [Line(Const(line[0]), Const(line[1]), Const(line[2]), after=step.id)] if line else []
            plots.append(planes.plane(sheet, points, parting, least=(0, max(_GRID)), title=letter))
        return sheet.finish(
            "", "Which of these sets are linearly separable? There may be one or more.", [step], Beside(plots)
        )


def _obstacle(positive: Sequence[Spot], negative: Sequence[Spot]) -> str:
    """The fewest points that no line can part. In the plane, four always suffice."""
    for few, many in ((1, 2), (2, 2), (1, 3)):
        for these, those in ((positive, negative), (negative, positive)):
            for inner, outer in product(combinations(these, few), combinations(those, many)):
                if not separator(inner, outer):
                    one, others = "–".join(map(_spot, inner)), listed(list(map(_spot, outer)))
                    if few == 2:
                        return f"The segments {one} and {'–'.join(map(_spot, outer))} cross, so no line parts them."
                    return f"{one} lies {'between' if many == 2 else 'inside'} {others}, of the other class."
    raise AssertionError("these sets can be separated")


def points(rng: Random) -> Iterator[Draft]:
    def one_set(separable: bool) -> tuple[list[Spot], list[Spot]]:
        while True:
            spots = rng.sample(list(product(_GRID, _GRID)), rng.choice([4, 5]))
            positive, negative = (sorted(spots[:2]), sorted(spots[2:]))[:: rng.choice([1, -1])]
            if bool(separator(positive, negative)) == separable:
                return positive, negative

    separable = rng.choice([1, 2, 2, 3])
    while True:
        yield Draft(Points([one_set(place < separable) for place in rng.sample(range(4), 4)]))


class Xor(Givens, tag="separability.xor"):
    layers: list[Layer]

    def build(self) -> Worksheet:
        sheet, rows, outputs = Worksheet(), list[list[Entry]](), list[Ref]()
        for time, x in enumerate(product((0, 1), (0, 1)), 1):
            received = [
                sheet.given(f"x.{i}#{time}", symbol, Decimal(value))
                for i, (symbol, value) in enumerate(zip(names("x", 2), x, strict=True), 1)
            ]
            rows.append([*received])
            for depth, (layer, letter) in enumerate(zip(self.layers, "hy", strict=True), 1):
                received = [
                    self._unit(
                        sheet, f"a.{depth}.{j + 1}" + f"@{time}" * (time > 1), unit, layer, j, received, f"Row {time}"
                    )
                    for j, unit in enumerate(names(letter, len(layer.weights)))
                ]
                rows[-1] += received
            outputs += received
        options = ("AND", "OR", "NAND", "XOR", "XNOR")
        key: Formula = Const(0)
        for option, name in enumerate(options, 1):
            key = BySign(total((y - t) ** 2 for y, t in zip(outputs, GATES[name], strict=True)), key, option, key)
        answer = Choice(
            options, reasons=tuple(f"Down the rows, {name} gives {_spot(GATES[name])}." for name in options)
        )
        clues = (
            "Read the y column from top to bottom.",
            "XOR is 1 where the inputs differ, and XNOR where they agree.",
        )
        gate = sheet.step(
            "gate",
            "gate",
            "Which gate is this?",
            "which-gate",
            key,
            answer=answer,
            clues=clues,
            stage="The whole table",
        )
        places = [[entry for entry in row if isinstance(entry, Ref)] for row in rows]
        before, after = ([Point(row[at], row[at + 1], positive=row[4]) for row in places] for at in (0, 2))
        moved = planes.plane(sheet, after, least=(0, 1))._replace(axes=("h₁", "h₂"))
        figure = Beside([planes.plane(sheet, before, least=(0, 1)), Table(["x₁", "x₂", "h₁", "h₂", "y"], rows), moved])
        tie = " A step gives 1 where its z ≥ 0, else 0." * any(layer.activation == "step" for layer in self.layers)
        sheet.want(gate, "For inputs of 0 and 1, which gate does this network compute?")
        return sheet.finish(self._equations() + tie, "Fill in the table, and name the gate.", [*outputs, gate], figure)

    def _unit(self, sheet: Worksheet, id: str, unit: str, layer: Layer, j: int, received: list[Ref], stage: str) -> Ref:
        activation, bias = Activation(layer.activation), Const(number(_biases(layer)[j]))
        weighted = dot((Const(number(weight)) for weight in layer.weights[j]), received)
        z = weighted + bias if bias.value else weighted
        mistakes = activation.mistakes(z) + [Mistake("bias-dropped", activation.of(weighted), bias=bias)] * bool(
            bias.value
        )
        idea = "linear-output" if layer.activation == "linear" else f"net-input {layer.activation}"
        return sheet.step(
            id, unit, f"Output of {unit}, in {stage.lower()}", idea, activation.of(z), *mistakes, stage=stage
        )

    def _equations(self) -> str:
        equations = []
        for layer, (sender, letter) in zip(self.layers, (("x", "h"), ("h", "y")), strict=True):
            for unit, row, bias in zip(names(letter, len(layer.weights)), layer.weights, _biases(layer), strict=True):
                z = Ref("", _linear([*row, bias], [*names(sender, 2), ""]))
                equations.append(f"{unit} = {in_symbols(Activation(layer.activation).of(z), lambda _: Decimal(0))}")
        return ",  ".join(equations) + "."


def _biases(layer: Layer) -> list[Num]:
    assert isinstance(layer.bias, list)
    return layer.bias


# Two hidden gates, and the gate that joins them into XOR or XNOR.
_CIRCUITS = [
    ("OR", "NAND", "AND"),
    ("OR", "AND", "x₁ AND NOT x₂"),
    ("x₁ AND NOT x₂", "x₂ AND NOT x₁", "OR"),
    ("AND", "NOR", "NOR"),
    ("AND", "NOR", "OR"),
    ("OR", "NAND", "NAND"),
    ("x₁ OR NOT x₂", "x₂ OR NOT x₁", "AND"),
]
# ReLU units that give XOR: their weights, their biases, and the output's weights.
_RELU_XORS: list[tuple[list[list[Num]], list[Num], list[float]]] = [
    ([[1, 1], [1, 1]], [0, -1], [1, -2]),
    ([[1, -1], [-1, 1]], [0, 0], [1, 1]),
    ([[2, 2], [1, 1]], [0, -1], [0.5, -2]),
    ([[2, -3], [-2, 1]], [0, 0], [0.5, 1]),
    ([[-1, -1], [-1, -1]], [2, 1], [1, -2]),
]


def xor(rng: Random) -> Iterator[Draft]:
    def threshold(*gates: str) -> Layer:
        layer, biases = Layer([], "step"), list[Num]()
        for name in gates:
            rows = list(zip(product((0, 1), (0, 1)), GATES[name], strict=True))
            found = separator([x for x, t in rows if t], [x for x, t in rows if not t])
            assert found
            scale, slack = rng.choice([1, 1, 2]), rng.choice([0, 0, 0.5])  # with slack, one row is a tie
            layer.weights.append([int(weight) * scale for weight in found[:2]])
            biases.append((float(found[2]) - slack) * scale)
        layer.bias = biases
        return layer

    while True:
        if rng.random() < 0.6:
            *hidden, joining = rng.choice(_CIRCUITS)
            layers = [threshold(*hidden), threshold(joining)]
        else:
            (weights, biases, out), negated = rng.choice(_RELU_XORS), rng.random() < 0.4
            last = Layer([[-weight if negated else weight for weight in out]], "linear", [int(negated)])
            layers = [Layer(weights, "relu", biases), last]
        yield Draft(Xor(layers), repeats=True)


SKILLS = [
    Skill("separability.gate", gate),
    Skill("separability.points", points),
    Skill("separability.xor", xor, ("bias-dropped",)),
]
