"""One weight that is used in two or three places: its gradient, or its value after one update."""

from collections.abc import Iterator
from random import Random

from tutor.engine.worksheet import Worksheet
from tutor.topics.graphs.common import OVER_PATHS, graphs, signed
from tutor.topics.skill import Draft, Skill

_SHAPES = (  # the inputs, and the equations; a square's constant is drawn afresh
    (["x"], ("h = w*x", "y = w*h", "f = (y {constant})^2/2")),
    (["x"], ("a = w*x", "h = relu(a)", "y = w*h", "f = y^2")),
    (["x"], ("h1 = w*x", "h2 = w*h1", "f = w*h2")),
    (["x1", "x2"], ("a = w*x1", "c = w*x2", "d = a - c", "f = d^2")),
    (["x1", "x2"], ("h = w*x1", "y = w*h + x2", "f = (y {constant})^2/2")),
    (["x1", "x2"], ("a = w*x1", "c = w + x2", "f = a*c")),
)


def drafts(rng: Random) -> Iterator[Draft]:
    inputs, shape = rng.choice(_SHAPES)
    constant = signed(rng.choice([-3, -2, -1, 1, 2]))
    equations = [equation.format(constant=constant) for equation in shape]
    eta = rng.choice([None, None, None, 0.1, 0.2])
    ask = ["new.w" if eta else "grad.w"]
    return graphs(rng, equations, ask, inputs=inputs, weights="w", eta=eta, suits=_is_exact)


def _is_exact(sheet: Worksheet) -> bool:
    return bool(sheet.exact["grad.w"]) and all(step.id in sheet.short_and_exact for step in sheet.covered)


SKILL = Skill("graphs.shared", drafts, teaches=(*OVER_PATHS, "wrong-factor", "upstream-dropped", "ascent"))
