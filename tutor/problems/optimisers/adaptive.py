"""AdaGrad, RMSProp and Adam. Each divides its step by the root of the squared gradients so far."""

from collections.abc import Mapping
from decimal import Decimal
from typing import ClassVar, NamedTuple

from tutor.engine.formula import BySign, Call, Formula, Power, Ref
from tutor.engine.trees import rewritten
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems.givens import Num
from tutor.problems.optimisers.base import Optimiser, Parameter, Place, Update
from tutor.problems.optimisers.momentum import running_average
from tutor.problems.updates import Worked

_NEGLIGIBLE = Decimal("1e-5")  # on paper, anyone would leave out an ε as small as this


class Epsilon(NamedTuple):
    """The small number that keeps the divisor above 0."""

    value: Ref | None  # None for 0, which is left out of the formula
    inside: bool  # the square root

    def root(self, squares: Formula) -> Formula:
        if not self.value:
            return Call("sqrt", squares)
        return Call("sqrt", squares + self.value) if self.inside else Call("sqrt", squares) + self.value

    def written(self, letter: str) -> str:
        if not self.value:
            return f"√{letter}"
        return f"√({letter} + ε)" if self.inside else f"(√{letter} + ε)"


class AdaGrad(Optimiser):
    title = "AdaGrad"
    letters: ClassVar[tuple[str, ...]] = ("s",)
    keys: ClassVar[tuple[str, ...]] = ("epsilon", "epsilon_inside", "state")

    def __init__(self, sheet: Worksheet, eta: Ref, start: Mapping[str, Num], epsilon: Epsilon) -> None:
        super().__init__(sheet, eta, start)
        self.epsilon = epsilon
        sheet.divides_by_small_values = True
        if epsilon.value and sheet.exact[epsilon.value.id] <= _NEGLIGIBLE:
            sheet.negligible.add(epsilon.value.id)

    @property
    def constants(self) -> list[str]:
        return [self.sheet.state(self.epsilon.value)] if self.epsilon.value else []

    @property
    def formulas(self) -> str:
        return f"s ← s + g², then w ← w − ηg/{self.epsilon.written('s')}"

    def update(self, parameter: Parameter, gradient: Ref, place: Place) -> Update:
        old, g = self.carried("s", parameter), gradient
        mistakes = [Mistake("history-dropped", g**2), *_unsquared(old + g**2, g)]
        meaning = f"The sum of the squared gradients of {parameter.value.symbol}"
        s = self.add("s", parameter, place, meaning, "sum-of-squares", old + g**2, mistakes, of_squares=True)
        return self._scaled(parameter.value, g, s)

    def _moved(self, w: Ref, direction: Ref, squares: Formula) -> Formula:
        return w - self.eta * direction / self.epsilon.root(squares)

    def _scaled(self, w: Ref, direction: Ref, squares: Ref, *more: Mistake) -> Update:
        eta, epsilon = self.eta, self.epsilon
        root = epsilon.root(squares)
        formula = self._moved(w, direction, squares)
        if not epsilon.value and not self.sheet.exact[squares.id]:  # 0/0; with any ε at all, it would not move
            formula = BySign(squares, w, w, formula)
        mistakes = [
            *more,
            Mistake("root-missed", w - eta * direction / (squares + epsilon.value if epsilon.value else squares)),
            Mistake("root-missed", w - eta * direction, "undivided"),
            Mistake("ascent", w + eta * direction / root),
            Mistake("eta-dropped", w - direction / root, eta=eta),
            Mistake("not-updated", w, "optimiser"),
        ]
        if epsilon.value and epsilon.value.id not in self.sheet.negligible:
            misplaced = w - eta * direction / epsilon._replace(inside=not epsilon.inside).root(squares)
            mistakes.append(Mistake("epsilon-misplaced", misplaced, "outside" if epsilon.inside else ""))
            mistakes.append(Mistake("epsilon-misplaced", w - eta * direction / Call("sqrt", squares), "dropped"))
        return Update(formula, mistakes, "scaled-step")


class RMSProp(AdaGrad):
    title = "RMSProp"
    keys = ("beta", *AdaGrad.keys)

    def __init__(self, sheet: Worksheet, eta: Ref, start: Mapping[str, Num], epsilon: Epsilon, beta: Ref) -> None:
        super().__init__(sheet, eta, start, epsilon)
        self.beta = beta

    @property
    def constants(self) -> list[str]:
        return [f"the decay rate {self.sheet.state(self.beta)}", *super().constants]

    @property
    def formulas(self) -> str:
        return f"s ← βs + (1 − β)g², then w ← w − ηg/{self.epsilon.written('s')}"

    def update(self, parameter: Parameter, gradient: Ref, place: Place) -> Update:
        old = self.carried("s", parameter)
        formula, mistakes = _mean_square(self.beta, old, gradient)
        mistakes.append(Mistake("beta-confused", old + gradient**2, "adagrad"))
        meaning = f"The running average of the squared gradients of {parameter.value.symbol}"
        s = self.add("s", parameter, place, meaning, "mean-of-squares", formula, mistakes, of_squares=True)
        return self._scaled(parameter.value, gradient, s)


class Adam(AdaGrad):
    title = "Adam"
    letters = ("m", "v")
    keys = ("beta", "beta2", "bias_correction", *AdaGrad.keys)

    def __init__(
        self,
        sheet: Worksheet,
        eta: Ref,
        start: Mapping[str, Num],
        epsilon: Epsilon,
        betas: tuple[Ref, Ref],
        earlier_updates: int | None,
    ) -> None:
        """`earlier_updates` counts the updates before the problem begins. It is None for no bias correction."""
        super().__init__(sheet, eta, start, epsilon)
        self.betas, self.earlier_updates = betas, earlier_updates

    @property
    def constants(self) -> list[str]:
        return [f"the decay rates {self.sheet.state(*self.betas)}", *super().constants]

    @property
    def formulas(self) -> str:
        averages = "m ← β₁m + (1 − β₁)g and v ← β₂v + (1 − β₂)g²"
        if self.earlier_updates is None:
            return f"{averages}. With no bias correction, w ← w − ηm/{self.epsilon.written('v')}"
        corrected = "m̂ = m/(1 − β₁ⁿ), v̂ = v/(1 − β₂ⁿ)"
        return f"{averages}. At update n, {corrected} and w ← w − ηm̂/{self.epsilon.written('v̂')}"

    def in_full(self, subject: str) -> str:
        if self.earlier_updates is None or not (self.earlier_updates or self._start):
            return super().in_full(subject)
        return f"{super().in_full(subject)} The next update is n = {self.earlier_updates + 1}."

    def update(self, parameter: Parameter, gradient: Ref, place: Place) -> Update:
        w, g = parameter.value, gradient
        beta1, beta2 = self.betas
        old_m, old_v = self.carried("m", parameter), self.carried("v", parameter)

        formula, mistakes = running_average(beta1, old_m, g)
        mistakes.insert(0, Mistake("momentum-dropped", (1 - beta1) * g, "average"))
        mistakes.append(Mistake("beta-confused", running_average(beta2, old_m, g)[0], "other", beta=beta1.symbol))
        meaning = f"The running average of the gradients of {w.symbol}"
        m = self.add("m", parameter, place, meaning, "velocity-average", formula, mistakes)

        formula, mistakes = _mean_square(beta2, old_v, g)
        mistakes.append(Mistake("beta-confused", _mean_square(beta1, old_v, g)[0], "other", beta=beta2.symbol))
        meaning = f"The running average of the squared gradients of {w.symbol}"
        v = self.add("v", parameter, place, meaning, "mean-of-squares", formula, mistakes, of_squares=True)

        if self.earlier_updates is None:
            return self._scaled(w, m, v)
        n = self.earlier_updates + place.time
        corrected = "The average {}, corrected for having started at 0".format
        m_hat = self.add(
            "mhat", parameter, place, corrected(m.symbol), "bias-correction", *_corrected(m, beta1, n), letter="m̂"
        )
        v_hat = self.add(
            "vhat",
            parameter,
            place,
            corrected(v.symbol),
            "bias-correction",
            *_corrected(v, beta2, n),
            letter="v̂",
            of_squares=True,
        )
        return self._scaled(w, m_hat, v_hat, Mistake("correction-dropped", self._moved(w, m, v), "update"))


def _mean_square(beta: Ref, old: Ref, g: Ref) -> Worked:
    formula, mistakes = running_average(beta, old, g**2)
    return formula, [Mistake("history-dropped", (1 - beta) * g**2), *_unsquared(formula, g), *mistakes]


def _unsquared(formula: Formula, g: Ref) -> list[Mistake]:
    """Returns the formula with the gradient in place of its square: as it is, and without its sign."""

    def with_in_place(value: Formula) -> Formula:
        return rewritten(formula, lambda node: value if isinstance(node, Power) else None)

    return [Mistake("gradient-not-squared", with_in_place(value)) for value in (g, Call("abs", g))]


def _corrected(average: Ref, beta: Ref, n: int) -> Worked:
    """Returns the average with its bias correction.

    An average that starts at 0 has, after n updates, only 1 − βⁿ of its full weight.
    """

    def with_power(power: int) -> Formula:
        return average / (1 - (beta if power == 1 else beta**power))

    def wrong(power: int) -> Mistake:
        return Mistake("wrong-power", with_power(power), power=str(power))

    # Each form keeps its place in the list, so that it can be tried at every update together.
    mistakes = [Mistake("correction-dropped", average), wrong(n + 1)]
    if n > 1:
        mistakes += [wrong(1), Mistake("wrong-power", average / (1 - beta) ** n, "bracket")]
    if n > 2:
        mistakes.append(wrong(n - 1))
    return with_power(n), mistakes
