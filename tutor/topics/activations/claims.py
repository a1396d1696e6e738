"""Statements in symbols about ReLU, the sigmoid and tanh."""

import math
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cache
from random import Random
from typing import NamedTuple

from tutor.engine.formula import Const
from tutor.engine.numbers import show
from tutor.engine.worksheet import Worksheet
from tutor.problems.activations import Activation
from tutor.problems.givens import Givens
from tutor.topics.claims import Judged, claims_sheet, sets_of_four
from tutor.topics.skill import Draft, Skill

Function = Callable[[float], float]

_NAMES = {"relu": "ReLU", "sigmoid": "σ", "tanh": "tanh"}
_TRIED = (1, -1, 2, -2, 0.5, -0.5, 0, 5, -5)
_NUDGE, _CLOSE = 1e-6, 1e-4
_WHY = {
    "relu": "Check it for x > 0, where ReLU(x) = x, and for x ≤ 0, where ReLU(x) = 0.",
    "sigmoid": "It follows from σ(x) = 1/(1 + e^−x).",
    "tanh": "It follows from tanh(x) = (e^x − e^−x)/(e^x + e^−x).",
}


class Claim(NamedTuple):
    function: str
    form: str
    a: int = 0  # the number in it, if it has one


def _slope(f: Function, x: float, side: int = 1) -> float:
    return (f(x + side * _NUDGE) - f(x)) / (side * _NUDGE)


# Each as it is written, and its two sides. A stored problem names its forms, so these names must stay.
_FORMS: dict[str, tuple[str, Callable[[Function, float, float], tuple[float, float]]]] = {
    "scales": ("{f}({a}x) = {a}·{f}(x)", lambda f, x, a: (f(a * x), a * f(x))),
    "ignores-scale": ("{f}({a}x) = {f}(x)", lambda f, x, a: (f(a * x), f(x))),
    "shifts": ("{f}(x + {a}) = {f}(x) + {a}", lambda f, x, a: (f(x + a), f(x) + a)),
    "grows": ("{f}(x + {a}) ≥ {f}(x)", lambda f, x, a: (f(x + a), f(x))),
    "odd": ("{f}(−x) = −{f}(x)", lambda f, x, _: (f(-x), -f(x))),
    "complement": ("{f}(−x) = 1 − {f}(x)", lambda f, x, _: (f(-x), 1 - f(x))),
    "difference": ("{f}(x) − {f}(−x) = x", lambda f, x, _: (f(x) - f(-x), x)),
    "sum": ("{f}(x) + {f}(−x) = |x|", lambda f, x, _: (f(x) + f(-x), abs(x))),
    "twice": ("{f}({f}(x)) = {f}(x)", lambda f, x, _: (f(f(x)), f(x))),
    "positive": ("{f}(x) ≥ 0", lambda f, x, _: (f(x), 0)),
    "bounded": ("1 ≥ {f}(x)", lambda f, x, _: (1, f(x))),
    "above": ("{f}(x) ≥ x", lambda f, x, _: (f(x), x)),
    "logistic-slope": ("{f}′(x) = {f}(x)·(1 − {f}(x))", lambda f, x, _: (_slope(f, x), f(x) * (1 - f(x)))),
    "square-slope": ("{f}′(x) = 1 − {f}(x)²", lambda f, x, _: (_slope(f, x), 1 - f(x) ** 2)),
    "even-slope": ("{f}′(−x) = {f}′(x)", lambda f, x, _: (_slope(f, -x), _slope(f, x))),
}
_ABOUT_SLOPES = ("logistic-slope", "square-slope", "even-slope")
_AT_ZERO = {"continuous": "is continuous", "smooth": "is differentiable", "cornered": "is not differentiable"}
_NUMBERS = {"scales": (2, 3, 5, -2, -3), "ignores-scale": (2, 3, -2), "shifts": (1, 2, 3), "grows": (1, 2, 3)}


def _function(name: str) -> Function:
    return lambda x: float(Activation(name).of(Const(Decimal(x))).evaluate(dict[str, Decimal]().__getitem__))


def _shown(value: float) -> str:
    return show(round(Decimal(value), 3))


@cache
def judged(claim: Claim) -> Judged:
    text, true, why = _tried(claim)
    return Judged(text, true, f"It is {'true' if true else 'false'}. {why}")


def _tried(claim: Claim) -> Judged:
    name, f = _NAMES[claim.function], _function(claim.function)
    if claim.form in _AT_ZERO:
        return _at_zero(f"{name} {_AT_ZERO[claim.form]} at x = 0", claim.form, f)
    form, sides = _FORMS[claim.form]
    text = form.format(f=name, a=_shown(claim.a))
    for x in _TRIED:
        left, right = sides(f, x, claim.a)
        if not (math.isclose(left, right, abs_tol=_CLOSE) or ("≥" in form and left > right)):
            why = f"At x = {_shown(x)}, the left side is {_shown(left)} and the right side is {_shown(right)}."
            return Judged(text, False, why)
    return Judged(text, True, _WHY[claim.function])


def _at_zero(text: str, form: str, f: Function) -> Judged:
    if form == "continuous":
        has_no_jump = abs(f(_NUDGE) - f(-_NUDGE)) < _CLOSE
        return Judged(text, has_no_jump, f"From both sides, its value tends to {_shown(f(0))}.")
    left, right = _slope(f, 0, -1), _slope(f, 0)
    why = f"Its slope is {_shown(left)} just below 0, and {_shown(right)} just above."
    return Judged(text, (abs(left - right) < _CLOSE) == (form == "smooth"), why)


class Claims(Givens, tag="activations.claims"):
    claims: list[Claim]
    many: bool

    def build(self) -> Worksheet:
        functions = {claim.function for claim in self.claims}
        setting = "Let x be a real number."
        if "sigmoid" in functions:
            setting += " The sigmoid function is written σ."
        if any(claim.form in _ABOUT_SLOPES for claim in self.claims):
            setting += " A prime (′) marks a derivative."
        which = "true for every x"
        if any(claim.form in _AT_ZERO for claim in self.claims):
            which = "always true"
        return claims_sheet(setting, which, list(map(judged, self.claims)), many=self.many)


def drafts(rng: Random) -> Iterator[Draft]:
    functions = rng.choice([["relu"], ["relu"], ["sigmoid", "tanh"], list(_NAMES)])
    pool = [
        Claim(function, form, rng.choice(_NUMBERS.get(form, (0,))))
        for function in functions
        for form in (*_FORMS, *_AT_ZERO)
        if not (function == "relu" and form in _ABOUT_SLOPES)  # it has none at 0
    ]
    for claims, many in sets_of_four(rng, pool, lambda claim: judged(claim).true):
        about_corners = [claim.function for claim in claims if claim.form in ("smooth", "cornered")]
        if len(about_corners) == len(set(about_corners)):  # of two opposites, one would have to be true
            yield Draft(Claims(claims, many))


SKILL = Skill("activations.claims", drafts)
