"""The keys that choose an optimiser and set it up. Every kind that trains has them."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from tutor.engine.formula import Ref
from tutor.engine.worksheet import Worksheet
from tutor.errors import InputError
from tutor.problems.givens import Givens, Num, Unused, choose, give, number
from tutor.problems.optimisers.adaptive import AdaGrad, Adam, Epsilon, RMSProp
from tutor.problems.optimisers.base import Optimiser
from tutor.problems.optimisers.momentum import Momentum, Nesterov, Velocity

RULES: dict[str, type[Optimiser]] = {
    "sgd": Optimiser,
    "momentum": Momentum,
    "nesterov": Nesterov,
    "adagrad": AdaGrad,
    "rmsprop": RMSProp,
    "adam": Adam,
}
SYNONYMS = {
    "sgd": ("gd", "gradient descent", "plain", "vanilla", "none"),
    "momentum": ("heavy ball", "polyak", "sgdm", "sgd momentum", "sgd with momentum", "classical momentum"),
    "nesterov": ("nag", "nesterov momentum", "nesterov accelerated gradient"),
    "adagrad": (),
    "rmsprop": (),
    "adam": (),
}
BETA, BETA2, EPSILON = 0.9, 0.999, 1e-8
UPDATES_MADE = "t"  # in Adam's state

VELOCITIES = {"gradient": ("sum", "pytorch"), "step": ("update", "keras"), "scaled": (), "average": ("mean", "ema")}
_SETTINGS = ("beta", "beta2", "epsilon", "epsilon_inside", "bias_correction", "velocity", "state")
_MOST_MADE = 1_000_000_000


class Optimised(Givens, kw_only=True):
    """The base of each kind that trains.

    A number that is left out is None, so that one that is given and not used can be noticed.
    """

    optimiser: str = "sgd"
    beta: Num | None = None
    beta2: Num | None = None
    epsilon: Num | None = None
    epsilon_inside: bool = False
    bias_correction: bool = True
    velocity: str = "gradient"
    state: dict[str, Num] | None = None

    @property
    def optimiser_name(self) -> str:
        return choose(self.optimiser, SYNONYMS, "optimiser")

    def optimiser_on(self, sheet: Worksheet, eta: Ref) -> Optimiser:
        """Puts the optimiser's constants on the sheet."""
        name, start = self.optimiser_name, self._start(sheet)
        if name == "sgd":
            return Optimiser(sheet, eta, {})
        if name in ("momentum", "nesterov"):
            rule = Momentum if name == "momentum" else Nesterov
            return rule(sheet, eta, start, self._decay(sheet, "beta", "β", may_be_1=True), self._velocity)
        epsilon = self._epsilon(sheet)
        squares = RULES[name].letters[-1]
        for id, value in start.items():
            if id.partition(".")[0] == squares and number(value, f"state {id}") < 0:
                raise InputError(f"state {id}: it is made of squares, so it can't be negative")
        if name == "adagrad":
            return AdaGrad(sheet, eta, start, epsilon)
        if name == "rmsprop":
            return RMSProp(sheet, eta, start, epsilon, self._decay(sheet, self._rmsprop_key, "β"))
        made = number(start.pop(UPDATES_MADE, 0), f"state {UPDATES_MADE}")
        if made != int(made) or not 0 <= made <= _MOST_MADE:
            raise InputError(f"state t: expected the number of updates made so far, from 0 to {_MOST_MADE:,}")
        betas = self._decay(sheet, "beta", "β₁"), self._decay(sheet, "beta2", "β₂", id="beta2#")
        return Adam(sheet, eta, start, epsilon, betas, int(made) if self.bias_correction else None)

    def unused_by_the_optimiser(self, *, has_updates: bool = True) -> Iterator[Unused]:
        if not has_updates:
            for key in self.changed("optimiser", *_SETTINGS):
                yield Unused(
                    key, "nothing is updated", f"Ask for an update, with a learning rate eta, or remove {key}."
                )
            return
        rule = RULES[self.optimiser_name]
        used = (*rule.keys, self._rmsprop_key) if rule is RMSProp else rule.keys
        for key in self.changed(*_SETTINGS):
            if key not in used:
                users = " or ".join(name for name, other in RULES.items() if key in other.keys)
                yield Unused(key, f"the optimiser is {rule.title}", f"Remove it, or set optimiser to {users}.")

    def other_optimiser_conventions(self) -> Iterator[tuple[str, Self]]:
        """Yields the versions for `other_conventions` that differ in how the optimiser is written."""
        keys = RULES[self.optimiser_name].keys
        if "velocity" in keys:
            for other in Velocity:
                if other is not self._velocity:
                    yield f"the velocity {other.rule}", replace(self, velocity=other.value)
        if "epsilon" in keys:
            place = "after" if self.epsilon_inside else "inside"
            yield f"ε {place} the square root", replace(self, epsilon_inside=not self.epsilon_inside)
        if "bias_correction" in keys:
            words = f"Adam {'without' if self.bias_correction else 'with'} its bias correction"
            yield words, replace(self, bias_correction=not self.bias_correction)

    def _start(self, sheet: Worksheet) -> dict[str, Num]:
        """`state`, by the sheet's own spelling of each id. A bare letter, such as v, stands for every parameter's."""
        start = {sheet.id_for(id) if "." in id else id.lower(): value for id, value in (self.state or {}).items()}
        if len(start) < len(self.state or {}):
            raise InputError("state: one value is given twice")
        return start

    @property
    def _velocity(self) -> Velocity:
        return Velocity(choose(self.velocity, VELOCITIES, "velocity"))

    @property
    def _rmsprop_key(self) -> str:
        """The key of RMSProp's one decay rate. That is beta, but courses that lead up to Adam call it beta2."""
        return "beta2" if self.beta is None and self.beta2 is not None else "beta"

    def _decay(self, sheet: Worksheet, key: str, symbol: str, *, id: str = "beta#", may_be_1: bool = False) -> Ref:
        value, default = (self.beta, BETA) if key == "beta" else (self.beta2, BETA2)
        value = default if value is None else value
        size = number(value, key)
        if not (0 <= size < 1 or (may_be_1 and size == 1)):
            raise InputError(f"{key}: expected 0 or more, and {'at most' if may_be_1 else 'less than'} 1, such as 0.9")
        return give(sheet, id, symbol, value, key)

    def _epsilon(self, sheet: Worksheet) -> Epsilon:
        value = EPSILON if self.epsilon is None else self.epsilon
        size = number(value, "epsilon")
        if size < 0:
            raise InputError("epsilon: expected 0 or more")
        return Epsilon(give(sheet, "epsilon#", "ε", value, "epsilon") if size else None, self.epsilon_inside)
