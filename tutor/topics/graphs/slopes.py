"""The local slopes of a difference, a quotient and a power."""

from collections.abc import Iterator
from random import Random

from tutor.engine.worksheet import Worksheet
from tutor.topics.graphs.common import graphs, none_is_zero
from tutor.topics.skill import Draft, Skill

_SHAPES = (
    ("a = x - u", "c = a^2", "f = c*v"),
    ("a = x*u", "c = v - a", "f = c^2"),
    ("a = x - u", "f = v/a"),
    ("a = x^2", "c = u - v", "f = a/c"),
    ("a = x/u", "c = v - a", "f = c^2"),
    ("a = x^3", "c = u - a", "f = c/v"),
    ("a = x + u", "c = v^2", "f = c/a"),
)


def drafts(rng: Random) -> Iterator[Draft]:
    return graphs(rng, rng.choice(_SHAPES), ["f", "grad.x", "grad.u", "grad.v"], inputs="xuv", suits=_is_exact)


def _is_exact(sheet: Worksheet) -> bool:
    return none_is_zero(sheet) and sheet.short_and_exact.issuperset(sheet.steps)


SKILL = Skill("graphs.slopes", drafts, teaches=("minus-dropped", "quotient-slope", "power-slope", "upstream-dropped"))
