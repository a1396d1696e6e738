"""Which of four gates one perceptron can compute. Some are written so that their names give no clue."""

from collections.abc import Iterator
from itertools import product
from random import Random

from tutor.engine.answers import Choice
from tutor.engine.figures import Beside, Point
from tutor.engine.formula import Const, Several
from tutor.engine.worksheet import Worksheet
from tutor.problems import planes
from tutor.problems.givens import Givens
from tutor.topics.separability.common import (
    GATES,
    Spot,
    is_separable,
    separating_lines,
    separator,
    spot_text,
    weighted_sum_text,
)
from tutor.topics.skill import Draft, Skill

_ROWS: list[Spot] = list(product((0, 1), (0, 1)))
_GATES = GATES | {
    "NOT x₁": (1, 1, 0, 0),
    "x₁ ≥ x₂": (1, 0, 1, 1),
    "x₁ < x₂": (0, 1, 0, 0),
    "x₁ ≠ x₂": (0, 1, 1, 0),
    "x₁ = x₂": (1, 0, 0, 1),
    "x₁ + x₂ = 1": (0, 1, 1, 0),
    "x₁ + x₂ = 2": (0, 0, 0, 1),
    "x₁ XOR (NOT x₂)": (1, 0, 0, 1),
    "x₁ XOR (x₁ AND x₂)": (0, 0, 1, 0),
    "x₂ XOR (x₁ OR x₂)": (0, 0, 1, 0),
    "(x₁ OR x₂) AND (x₁ NAND x₂)": (0, 1, 1, 0),
    "(x₁ AND x₂) OR (x₁ NOR x₂)": (1, 0, 0, 1),
    "(x₁ AND x₂) OR (x₁ XOR x₂)": (0, 1, 1, 1),
}


class Computable(Givens, tag="separability.computable"):
    gates: list[str]

    def build(self) -> Worksheet:
        sheet, lines = Worksheet(), [separator(*_classes(gate)) for gate in self.gates]
        reasons = tuple(
            f"A perceptron with z = {weighted_sum_text(line, ('x₁', 'x₂', ''))} computes it."
            if line
            else f"It is 1 only at {' and '.join(map(spot_text, _classes(gate)[0]))}, "
            "and no line cuts off two opposite corners."
            for gate, line in zip(self.gates, lines, strict=True)
        )
        answer = Choice(tuple(self.gates), many=True, reasons=reasons, explained=True)
        key = Several(*(Const(number) for number, line in enumerate(lines, 1) if line))
        clues = [f"Look at {letter}. {reason}" for letter, reason in zip("AB", reasons, strict=False)]
        meaning = f"In the plots, ● is an output of 1. {answer.instruction}"
        step = sheet.step("answer", "answer", meaning, "separable", key, answer=answer, clues=clues, stage="")
        plots = []
        for letter, gate, line in zip(answer.letters, self.gates, lines, strict=True):
            points = [
                Point(Const(x), Const(y), positive=Const(t)) for (x, y), t in zip(_ROWS, _GATES[gate], strict=True)
            ]
            plots.append(
                planes.plane(sheet, points, separating_lines(line, step), least=(0, 1), title=letter)._replace(
                    is_a_hint=True
                )
            )
        setting = "The inputs x₁ and x₂ are each 0 (false) or 1 (true)."
        task = "Which of the following is/are computable by one perceptron with a bias?"
        return sheet.finish(setting, task, [step], Beside(plots))


def _classes(gate: str) -> tuple[list[Spot], list[Spot]]:
    """Returns the inputs for which the gate gives 1, and those for which it gives 0."""
    outputs = dict(zip(_ROWS, _GATES[gate], strict=True))
    return [x for x in _ROWS if outputs[x]], [x for x in _ROWS if not outputs[x]]


def drafts(rng: Random) -> Iterator[Draft]:
    possible = [gate for gate in _GATES if is_separable(*_classes(gate))]
    impossible = [gate for gate in _GATES if gate not in possible]
    right = rng.choice([1, 2, 2, 3, 3])
    while True:
        gates = rng.sample(possible, right) + rng.sample(impossible, 4 - right)
        yield Draft(Computable(rng.sample(gates, 4)))


SKILL = Skill("separability.computable", drafts)
