"""Which gate two hidden units compute, row by row. It may be XOR or XNOR, which one unit can't, or an easier gate."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import product
from random import Random

from tutor.engine.answers import Choice
from tutor.engine.figures import Beside, Entry, Point, Table
from tutor.engine.formula import BySign, Const, Formula, Ref, dot, total
from tutor.engine.notation import in_symbols
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems import planes
from tutor.problems.activations import STEP_RULE, Activation
from tutor.problems.givens import Givens, Num, names, number, step_id
from tutor.problems.layers import Layer
from tutor.topics.separability.common import GATES, separator, spot_text, weighted_sum_text
from tutor.topics.skill import Draft, Skill
from tutor.words import listed

_ANSWERS = ("AND", "OR", "NAND", "XOR", "XNOR")
_HIDDEN_GATES = [
    ("OR", "NAND"),
    ("OR", "AND"),
    ("x₁ AND NOT x₂", "x₂ AND NOT x₁"),
    ("AND", "NOR"),
    ("x₁ OR NOT x₂", "x₂ OR NOT x₁"),
]
# ReLU units that give each gate: their weights, their biases, and the output's weights.
_RELU_GATES: dict[str, list[tuple[list[list[Num]], list[Num], list[float]]]] = {
    "XOR": [
        ([[1, 1], [1, 1]], [0, -1], [1, -2]),
        ([[1, -1], [-1, 1]], [0, 0], [1, 1]),
        ([[2, 2], [1, 1]], [0, -1], [0.5, -2]),
        ([[2, -3], [-2, 1]], [0, 0], [0.5, 1]),
        ([[-1, -1], [-1, -1]], [2, 1], [1, -2]),
    ],
    "OR": [
        ([[1, 1], [1, 1]], [0, -1], [1, -1]),
        ([[1, 1], [2, 2]], [0, -1], [2, -1]),
        ([[2, 2], [1, 1]], [0, -1], [0.5, -1]),
    ],
    "AND": [
        ([[2, 2], [1, 1]], [-1, 0], [1, -1]),
        ([[1, 1], [2, 2]], [-1, -3], [2, -1]),
        ([[1, 1], [3, 3]], [0, -2], [-0.5, 0.5]),
    ],
}
_NEGATIONS = {"XNOR": "XOR", "NAND": "AND"}


class Xor(Givens, tag="separability.xor"):
    layers: list[Layer]

    def build(self) -> Worksheet:
        sheet = Worksheet()
        rows = list[list[Entry]]()
        outputs = list[Ref]()
        for time, x in enumerate(product((0, 1), (0, 1)), 1):
            received = [
                sheet.given(f"x.{i}#{time}", symbol, Decimal(value))
                for i, (symbol, value) in enumerate(zip(names("x", 2), x, strict=True), 1)
            ]
            rows.append([*received])
            for depth, (layer, letter) in enumerate(zip(self.layers, "hy", strict=True), 1):
                received = [
                    self._unit(sheet, step_id("a", depth, j + 1, time=time), unit, layer, j, received, f"Row {time}")
                    for j, unit in enumerate(names(letter, len(layer.weights)))
                ]
                rows[-1] += received
            outputs += received
        key: Formula = Const(0)
        for option, name in enumerate(_ANSWERS, 1):
            key = BySign(total((y - t) ** 2 for y, t in zip(outputs, GATES[name], strict=True)), key, option, key)
        answer = Choice(
            _ANSWERS,
            reasons=tuple(
                f"From top to bottom, the outputs of {name} are {spot_text(GATES[name])}." for name in _ANSWERS
            ),
        )
        clues = (
            "Read the y column from top to bottom.",
            "XOR is 1 where the inputs differ, and XNOR is 1 where they are equal.",
        )
        gate = sheet.step(
            "gate",
            "gate",
            "Which logic gate has this table?",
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
        has_steps = any(layer.activation == "step" for layer in self.layers)
        setting = self._equations(sheet) + (f" {STEP_RULE}" if has_steps else "")
        sheet.want(gate, "For inputs of 0 and 1, which gate does this network compute?")
        return sheet.finish(setting, "Fill in the table, and name the logic gate.", [*outputs, gate], figure)

    def _unit(self, sheet: Worksheet, id: str, unit: str, layer: Layer, j: int, received: list[Ref], stage: str) -> Ref:
        activation = Activation(layer.activation)
        bias = Const(number(_biases(layer)[j]))
        weighted = dot((Const(number(weight)) for weight in layer.weights[j]), received)
        z = weighted + bias if bias.value else weighted
        mistakes = activation.mistakes(z)
        if bias.value:
            mistakes.append(Mistake("bias-dropped", activation.of(weighted), bias=bias))
        idea = "linear-output" if layer.activation == "linear" else f"net-input {layer.activation}"
        return sheet.step(
            id,
            unit,
            f"The output of {unit}, in {stage.lower()} of the table",
            idea,
            activation.of(z),
            *mistakes,
            stage=stage,
        )

    def _equations(self, sheet: Worksheet) -> str:
        equations = []
        for layer, (sender, letter) in zip(self.layers, (("x", "h"), ("h", "y")), strict=True):
            for unit, row, bias in zip(names(letter, len(layer.weights)), layer.weights, _biases(layer), strict=True):
                z = Ref("", weighted_sum_text([*row, bias], [*names(sender, 2), ""]))
                equations.append(f"{unit} = {in_symbols(Activation(layer.activation).of(z), lambda _: Decimal(0))}")
        *hidden, output = equations
        network = "network with the inputs x₁ and x₂"
        opening = sheet.parts.reword(f"A {network} has", in_an_exam=f"Consider a {network}, and")
        return f"{opening} the hidden units {listed(hidden)}. Its output is {output}."


def _biases(layer: Layer) -> list[Num]:
    assert isinstance(layer.bias, list)
    return layer.bias


def _circuits(gate: str) -> list[tuple[str, str, str]]:
    """Returns two hidden gates, and a gate of one unit that joins them into this one."""
    return [
        (one, other, joining)
        for (one, other), joining in product(_HIDDEN_GATES, GATES)
        if joining not in ("XOR", "XNOR")
        and GATES[gate] == tuple(GATES[joining][2 * a + b] for a, b in zip(GATES[one], GATES[other], strict=True))
    ]


def drafts(rng: Random) -> Iterator[Draft]:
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

    gate = rng.choice(_ANSWERS)
    while True:
        if rng.random() < 0.6:
            *hidden, joining = rng.choice(_circuits(gate))
            layers = [threshold(*hidden), threshold(joining)]
        else:
            negated = gate in _NEGATIONS
            weights, biases, out = rng.choice(_RELU_GATES[_NEGATIONS.get(gate, gate)])
            last = Layer([[-weight if negated else weight for weight in out]], "linear", [1 if negated else 0])
            layers = [Layer(weights, "relu", biases), last]
        yield Draft(Xor(layers), repeats=True)


SKILL = Skill("separability.xor", drafts, teaches=("bias-dropped",))
