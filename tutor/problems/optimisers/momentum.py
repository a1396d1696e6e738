"""Momentum, and Nesterov's form of it, in each of the ways that books write the velocity."""

from collections.abc import Mapping
from enum import Enum

from tutor.engine.formula import Formula, Ref
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems.givens import Num, step_id
from tutor.problems.optimisers.base import Optimiser, Parameter, Place, Update
from tutor.problems.updates import Worked


class Velocity(Enum):
    """What a book's v collects."""

    GRADIENT = "gradient"
    STEP = "step"
    SCALED = "scaled"
    AVERAGE = "average"

    @property
    def rule(self) -> str:
        return "v ← βv " + {"gradient": "+ g", "step": "− ηg", "scaled": "+ ηg", "average": "+ (1 − β)g"}[self.value]

    @property
    def holds_eta(self) -> bool:
        return self in (Velocity.STEP, Velocity.SCALED)

    def written_move(self, velocity: str) -> str:
        """Returns the formula, as text, for where a velocity takes w."""
        return f"w {'+' if self is Velocity.STEP else '−'} {'' if self.holds_eta else 'η'}{velocity}"


def running_average(beta: Ref, old: Ref, new: Formula) -> Worked:
    """Returns β times the old average, plus 1 − β times the new value."""
    return beta * old + (1 - beta) * new, [
        Mistake("beta-confused", beta * old + new, beta=beta.symbol),
        Mistake("beta-confused", (1 - beta) * old + beta * new, "swapped", beta=beta.symbol),
        Mistake("beta-confused", old + (1 - beta) * new, "whole", beta=beta.symbol),
    ]


class Momentum(Optimiser):
    title = "momentum"
    letters = ("v",)
    keys = ("beta", "velocity", "state")

    def __init__(self, sheet: Worksheet, eta: Ref, start: Mapping[str, Num], beta: Ref, velocity: Velocity) -> None:
        super().__init__(sheet, eta, start)
        self.beta, self.velocity = beta, velocity

    @property
    def constants(self) -> list[str]:
        return [self.sheet.state(self.beta)]

    @property
    def formulas(self) -> str:
        return f"{self.velocity.rule}, then w ← {self.velocity.written_move('v')}"

    def update(self, parameter: Parameter, gradient: Ref, place: Place) -> Update:
        w, eta = parameter.value, self.eta
        formula, mistakes = self._velocity(self.carried("v", parameter), gradient)
        meaning = f"The velocity of {w.symbol}"
        v = self.add("v", parameter, place, meaning, f"velocity-{self.velocity.value}", formula, mistakes)
        if self.velocity.holds_eta:
            wrong_eta = Mistake("velocity-confused", self._moved(w, eta * v), "eta-twice")
        else:
            wrong_eta = Mistake("eta-dropped", w - v, eta=eta)
        mistakes = [
            Mistake("momentum-dropped", w - eta * gradient, "plain"),
            Mistake("ascent", self._moved(w, v, backwards=True), "velocity" if self.velocity is Velocity.STEP else ""),
            wrong_eta,
            Mistake("not-updated", w, "optimiser"),
        ]
        return Update(self._moved(w, v), mistakes, "whole-velocity" if self.velocity.holds_eta else "subtract-velocity")

    def _moved(self, w: Ref, velocity: Formula, *, backwards: bool = False) -> Formula:
        distance = velocity if self.velocity.holds_eta else self.eta * velocity
        is_added = self.velocity is Velocity.STEP
        if backwards:
            is_added = not is_added
        return w + distance if is_added else w - distance

    def _velocity(self, v: Ref, g: Ref) -> Worked:
        beta, eta = self.beta, self.eta
        as_a_step = Mistake("velocity-confused", beta * v - eta * g)
        with_eta = Mistake("velocity-confused", beta * v + eta * g, "with-eta")
        match self.velocity:
            case Velocity.GRADIENT:
                return beta * v + g, [
                    Mistake("momentum-dropped", g),
                    Mistake("beta-confused", beta * v + (1 - beta) * g, "added", beta=beta.symbol),
                    Mistake("beta-confused", v + g, "whole", beta=beta.symbol),
                    as_a_step,
                    with_eta,
                ]
            case Velocity.STEP:
                return beta * v - eta * g, [
                    Mistake("momentum-dropped", -(eta * g)),
                    Mistake("beta-confused", beta * v - (1 - beta) * eta * g, "added", beta=beta.symbol),
                    Mistake("beta-confused", v - eta * g, "whole", beta=beta.symbol),
                    Mistake("velocity-confused", beta * v + g, "gradients"),
                    Mistake("ascent", beta * v + eta * g),
                    Mistake("eta-dropped", beta * v - g, eta=eta),
                ]
            case Velocity.SCALED:
                return beta * v + eta * g, [
                    Mistake("momentum-dropped", eta * g),
                    Mistake("beta-confused", beta * v + (1 - beta) * eta * g, "added", beta=beta.symbol),
                    Mistake("beta-confused", v + eta * g, "whole", beta=beta.symbol),
                    Mistake("eta-dropped", beta * v + g, eta=eta),
                    as_a_step,
                ]
            case Velocity.AVERAGE:
                formula, mistakes = running_average(beta, v, g)
                return formula, [Mistake("momentum-dropped", (1 - beta) * g), *mistakes, as_a_step]


def look_ahead_id(parameter_id: str, time: int) -> str:
    return step_id(f"ahead.{parameter_id}", time=time)


class Nesterov(Momentum):
    title = "Nesterov momentum"

    def rule(self, subject: str) -> str:
        ahead = self.velocity.written_move("βv")
        return f"For {subject}, take the gradient g at the look-ahead point {ahead}. Set {self.formulas}."

    def look_ahead(self, parameter: Parameter, place: Place) -> Ref:
        """Returns where the old velocity alone would take the parameter."""
        w, v = parameter.value, self.carried("v", parameter)
        if place.time == 1 and not self.sheet.exact[v.id]:
            return w
        beta, eta = self.beta, self.eta
        mistakes = [
            Mistake("look-ahead-missed", w),
            Mistake("look-ahead-missed", self._moved(w, beta * v, backwards=True), "backwards"),
            Mistake("beta-confused", self._moved(w, v), "whole", beta=beta.symbol),
        ]
        if not self.velocity.holds_eta:
            mistakes.append(Mistake("eta-dropped", w - beta * v, "look-ahead", eta=eta))
        return self.sheet.step(
            look_ahead_id(parameter.id, place.time),
            f"ahead({w.symbol})",
            f"The look-ahead point of {w.symbol}, where its gradient is taken",
            "look-ahead",
            self._moved(w, beta * v),
            *mistakes,
            stage=place.stage,
            scene=place.scene,
            group=step_id("ahead.", time=place.time),
            family="ahead",
            replaces=w.id,
        )
