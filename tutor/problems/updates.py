"""A step of gradient descent, a batch and an L2 penalty, with the mistakes made in each."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.engine.formula import HALF, Formula, total
from tutor.engine.worksheet import Mistake

Worked = tuple[Formula, list[Mistake]]


def descend(old: Formula, eta: Formula, gradient: Formula) -> Worked:
    mistakes = [Mistake("ascent", old + eta * gradient), Mistake("eta-dropped", old - gradient, eta=eta)]
    return old - eta * gradient, mistakes


def pool(terms: Sequence[Formula], *, mean: bool) -> Worked:
    """The samples' terms, averaged or summed."""
    if len(terms) == 1:
        return terms[0], []
    summed = total(terms)
    averaged = total(terms) / len(terms)
    count = str(len(terms))
    if mean:
        return averaged, [Mistake("sum-for-mean", summed, count=count)]
    return summed, [Mistake("sum-for-mean", averaged, "averaged", count=count)]


class Penalty(NamedTuple):
    strength: Formula  # λ
    half: bool

    @property
    def stated(self) -> str:
        return "(λ/2)‖w‖²" if self.half else "λ‖w‖²"

    def on_loss(self, loss: Worked, weights: Sequence[Formula], biases: Sequence[Formula]) -> Worked:
        squares = total(weight**2 for weight in weights)
        scale, other = (HALF * self.strength, self.strength)[:: 1 if self.half else -1]
        formula, mistakes = self._added(loss, scale * squares, other * squares)
        if biases:
            mistakes.append(Mistake("bias-decayed", loss[0] + scale * total([squares, *(b**2 for b in biases)])))
        return formula, mistakes

    def on_gradient(self, gradient: Worked, weight: Formula) -> Worked:
        return self._added(gradient, self._slope(weight), self._replace(half=not self.half)._slope(weight))

    def off_bias(self, gradient: Worked, bias: Formula) -> Worked:
        formula, mistakes = gradient
        return formula, [*mistakes, Mistake("bias-decayed", formula + self._slope(bias))]

    def _slope(self, weight: Formula) -> Formula:
        return self.strength * weight if self.half else 2 * self.strength * weight

    def _added(self, worked: Worked, term: Formula, other_convention: Formula) -> Worked:
        formula, mistakes = worked
        return formula + term, [
            *(mistake.changed(lambda wrong: wrong + term) for mistake in mistakes),
            Mistake("half-confused", formula + other_convention, "penalty-missing" if self.half else "penalty"),
            Mistake("decay-dropped", formula),
        ]
