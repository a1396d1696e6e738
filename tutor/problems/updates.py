"""A step of gradient descent, a batch and an L2 penalty, with the mistakes made in each."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.engine.formula import HALF, BySign, Call, Formula, total
from tutor.engine.worksheet import Mistake

Worked = tuple[Formula, list[Mistake]]  # the right formula, and the mistakes that are made in it


def descend(old: Formula, eta: Formula, gradient: Formula) -> Worked:
    return old - eta * gradient, [
        Mistake("ascent", old + eta * gradient),
        Mistake("eta-dropped", old - gradient, eta=eta),
        Mistake("not-updated", old, "descent"),
    ]


def pool(terms: Sequence[Formula], *, mean: bool) -> Worked:
    """Returns the samples' terms, averaged or summed."""
    if len(terms) == 1:
        return terms[0], []
    summed = total(terms)
    averaged = summed / len(terms)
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

    def introduced(self, strength: str, *, has_biases: bool) -> str:
        """Returns the words that follow a formula with the penalty in it. `strength` is as in "λ = 0.1"."""
        return f"a penalty of strength {strength} on the weights w" + (" but not on any bias" if has_biases else "")

    def on_loss(self, loss: Worked, weights: Sequence[Formula], biases: Sequence[Formula]) -> Worked:
        squares = total(weight**2 for weight in weights)
        scale, other = self._scale, self._replace(half=not self.half)._scale
        formula, mistakes = self._added(loss, scale * squares, other * squares)
        misread = {
            "the length ‖w‖, with a square root": Call("sqrt", squares),
            "the sum of the weights without their signs": total(Call("abs", weight) for weight in weights),
            "the plain sum of the weights": total(weights),
        }
        mistakes += [Mistake("norm-confused", loss[0] + scale * norm, norm=words) for words, norm in misread.items()]
        signed = total(BySign(weight, -(weight**2), 0, weight**2) for weight in weights)
        mistakes.append(Mistake("square-sign", loss[0] + scale * signed))
        mistakes.append(Mistake("strength-dropped", loss[0] + (HALF * squares if self.half else squares)))
        if biases:
            mistakes.append(Mistake("bias-decayed", loss[0] + scale * total([squares, *(b**2 for b in biases)])))
        return formula, mistakes

    def on_gradient(self, gradient: Worked, weight: Formula) -> Worked:
        formula, mistakes = self._added(gradient, self._slope(weight), self._replace(half=not self.half)._slope(weight))
        return formula, [*mistakes, Mistake("strength-dropped", gradient[0] + (weight if self.half else 2 * weight))]

    def off_bias(self, gradient: Worked, bias: Formula) -> Worked:
        formula, mistakes = gradient
        return formula, [*mistakes, Mistake("bias-decayed", formula + self._slope(bias))]

    @property
    def _scale(self) -> Formula:
        return HALF * self.strength if self.half else self.strength

    def _slope(self, weight: Formula) -> Formula:
        return self.strength * weight if self.half else 2 * self.strength * weight

    def _added(self, worked: Worked, term: Formula, other_convention: Formula) -> Worked:
        formula, mistakes = worked
        return formula + term, [
            *(mistake.changed(lambda wrong: wrong + term) for mistake in mistakes),
            Mistake("half-confused", formula + other_convention, "penalty-missing" if self.half else "penalty"),
            Mistake("decay-dropped", formula),
        ]
