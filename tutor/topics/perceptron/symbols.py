"""What one update does, in symbols."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

from tutor.engine.numbers import show
from tutor.engine.worksheet import Worksheet
from tutor.problems.givens import Givens
from tutor.topics.claims import Judged, claims_sheet, sets_of_four
from tutor.topics.skill import Draft, Skill


class _Update(NamedTuple):
    """One update on a misclassified sample. A single input is enough to tell the claims apart."""

    t: int
    eta: float
    x: float
    old: float  # f(x)
    new: float
    weight_change: float
    bias_change: float


_SHIFT = "The update changes f(x) by {shift}."
_NOT_ENOUGH = "The update moves f(x) the right way, but it may not move it across 0."
# A stored problem names its claims, so these names must stay. In a claim, η is left out where the rate is 1.
_CLAIMS: dict[str, tuple[str, Callable[[_Update], bool], str]] = {
    "rises": ("f_new(x) > f_old(x)", lambda u: u.new > u.old, _SHIFT),
    "falls": ("f_new(x) < f_old(x)", lambda u: u.new < u.old, _SHIFT),
    "stays": ("f_new(x) = f_old(x)", lambda u: u.new == u.old, _SHIFT),
    "up": ("f_new(x) = f_old(x) + η‖x‖²", lambda u: u.new - u.old == u.eta * u.x**2, _SHIFT),
    "down": ("f_new(x) = f_old(x) − η‖x‖²", lambda u: u.old - u.new == u.eta * u.x**2, _SHIFT),
    "up-1": ("f_new(x) = f_old(x) + η(‖x‖² + 1)", lambda u: u.new - u.old == u.eta * (u.x**2 + 1), _SHIFT),
    "down-1": ("f_new(x) = f_old(x) − η(‖x‖² + 1)", lambda u: u.old - u.new == u.eta * (u.x**2 + 1), _SHIFT),
    "improves": ("t·(f_new(x) − f_old(x)) > 0", lambda u: u.t * (u.new - u.old) > 0, _SHIFT),
    "worsens": ("t·(f_new(x) − f_old(x)) < 0", lambda u: u.t * (u.new - u.old) < 0, _SHIFT),
    "is-right": ("t·f_new(x) > 0", lambda u: u.t * u.new > 0, _NOT_ENOUGH),
    "moves": ("‖w_new − w_old‖ = η‖x‖", lambda u: abs(u.weight_change) == u.eta * abs(u.x), "The change in w is ηt·x."),
    "bias-up": ("b_new > b_old", lambda u: u.bias_change > 0, "The change in b is {bias}."),
    "bias-down": ("b_new < b_old", lambda u: u.bias_change < 0, "The change in b is {bias}."),
}
_ABOUT_THE_BIAS = ("bias-up", "bias-down")


@cache
def _updates(t: int, eta: float, train_bias: bool) -> list[_Update]:
    updates = []
    for w, b, x in product((-8, -1, 0, 1, 8), (-2, 0, 2), (-3, 0.5, 2)):
        if (1 if w * x + b > 0 else -1) != t:
            dw = eta * t * x
            db = eta * t if train_bias else 0
            updates.append(_Update(t, eta, x, w * x + b, (w + dw) * x + b + db, dw, db))
    return updates


class Symbols(Givens, tag="perceptron.symbols"):
    target: int
    has_rate: bool  # otherwise it is 1, and is not written
    train_bias: bool
    claims: list[str]
    many: bool

    def build(self) -> Worksheet:
        bias = " and b ← b + ηt" if self.train_bias else ", with b held fixed"
        sample = "x" if self.train_bias else "x ≠ 0"  # or nothing would change
        setting = (
            "A perceptron with the weights w and the bias b outputs 1 if f(x) = w·x + b > 0, and −1 otherwise. "
            f"A sample {sample} with the target t = {show(Decimal(self.target))} is misclassified, "
            f"so w ← w + ηtx{bias}{', for a learning rate η > 0' if self.has_rate else ''}."
        )
        return claims_sheet(self._written(setting), "always true", list(map(self.judged, self.claims)), many=self.many)

    def judged(self, name: str) -> Judged:
        text, holds, why = _CLAIMS[name]
        rates = (0.5, 2) if self.has_rate else (1,)
        true = all(holds(update) for eta in rates for update in _updates(self.target, eta, self.train_bias))
        shift = "ηt(‖x‖² + 1)" if self.train_bias else "ηt‖x‖²"
        why = why.format(shift=shift, bias="ηt" if self.train_bias else "0")
        return Judged(self._written(text), true, self._written(f"It is {'' if true else 'not '}always true. {why}"))

    def _written(self, text: str) -> str:
        return text if self.has_rate else text.replace("η", "")


def drafts(rng: Random) -> Iterator[Draft]:
    rule = rng.choice([1, -1]), rng.random() < 0.6, rng.random() < 0.75
    judge = Symbols(*rule, claims=[], many=True)
    pool = [name for name in _CLAIMS if judge.train_bias or name not in _ABOUT_THE_BIAS]
    for claims, many in sets_of_four(rng, pool, lambda name: judge.judged(name).true):
        yield Draft(Symbols(*rule, claims, many))


SKILL = Skill("perceptron.symbols", drafts)
