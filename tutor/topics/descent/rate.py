"""On a quadratic, the threshold 2/L″, and what a given η does."""

from collections.abc import Iterator
from decimal import Decimal
from random import Random

from tutor.engine.answers import Choice
from tutor.engine.calculus import derivative
from tutor.engine.figures import ACROSS
from tutor.engine.formula import BySign
from tutor.engine.notation import in_symbols
from tutor.engine.reading import read_formula
from tutor.engine.trees import substitute
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems import derivatives
from tutor.problems.descent import move, stated
from tutor.problems.givens import Givens, Num, give, rate, step_id
from tutor.problems.paths import descent_figure
from tutor.topics.descent.common import shifted
from tutor.topics.skill import Draft, Skill

# What each outcome needs of the factor 1 − ηL″.
_OUTCOMES = {
    "approaches from one side": "between 0 and 1",
    "lands in one step": "of exactly 0",
    "oscillates inwards": "between −1 and 0",
    "bounces for ever": "of exactly −1",
    "diverges": "below −1 or above 1",
}


class Rate(Givens, tag="descent.rate"):
    loss: str
    start: Num
    eta: Num

    def build(self) -> Worksheet:
        sheet, loss = Worksheet(), read_formula(self.loss, ["w"])
        eta = rate(sheet, self.eta)
        path = [[give(sheet, "w@0", "w", self.start)]]
        slope = derivative(loss, "w")
        second = derivative(slope, "w")
        clues = (
            f"The first derivative is L′ = {in_symbols(slope, sheet.exact.__getitem__)}.",
            "Differentiate that once more. Only the number that multiplies w is left.",
        )
        unchained = derivative(derivative(loss, "w", chain_rule=False), "w")
        wrong = Mistake("half-confused", second / 2, "curvature"), Mistake("chain-rule-missed", unchained)
        curvature = sheet.step(
            "curvature", "L″", "The second derivative of L", "curvature", second, *wrong, clues=clues
        )
        sheet.differentiates(curvature, derivatives.of_a_function, "L′", slope, {"w": path[0][0]}, path[0][0])
        meaning = "The smallest positive η for which descent does not converge"
        limit = sheet.step(
            "threshold",
            "threshold",
            meaning,
            "threshold-rate",
            2 / curvature,
            Mistake("threshold-halved", 1 / curvature),
        )
        meaning = "The number that each step multiplies w − w* by, where w* is the minimum point"
        wrong = Mistake("ascent", 1 + eta * curvature), Mistake("term-missed", eta * curvature, "factor")
        factor = sheet.step("factor", "factor", meaning, "descent-factor", 1 - eta * curvature, *wrong)
        answer = Choice(
            tuple(_OUTCOMES), reasons=tuple(f"That needs a factor {needs}." for needs in _OUTCOMES.values())
        )
        clues = (
            "A positive factor keeps w on its side of the minimum, and a negative one sends it across.",
            "The distance to the minimum shrinks only if the factor is between −1 and 1. A factor of 0 leaves none.",
        )
        key = BySign(factor, BySign(factor + 1, 5, 4, 3), 2, 1)  # η and L″ are positive, so the factor is under 1
        outcome = sheet.step(
            "outcome",
            "outcome",
            "How does w move, compared with the minimum?",
            "outcome",
            key,
            answer=answer,
            clues=clues,
        )
        for time in (1, 2, 3):
            old = path[-1][0]
            gradient = substitute(slope, {"w": old})
            path.append([move(sheet, step_id("w", time=time), old, eta, gradient, "The first steps", quiet=True)])
        setting = stated(sheet, loss, path[0], eta)
        figure = descent_figure(sheet, substitute(loss, {"w": ACROSS}), path, [])
        sheet.want(limit, "the smallest positive learning rate for which descent would not converge")
        sheet.want(outcome, "As the steps go on, how does w move, compared with the minimum?")
        task = (
            "Find the threshold: the smallest positive η for which descent does not converge. "
            f"Then say what w does with {sheet.state(eta)}."
        )
        return sheet.finish(setting, task, [limit, outcome], figure)


def drafts(rng: Random) -> Iterator[Draft]:
    products = rng.choice([(0.2, 0.4, 0.5, 0.8), (1,), (1.2, 1.5, 1.6), (2,), (2.4, 2.5, 3)])  # of η and L″
    while True:
        m = rng.choice([-3, -2, -1, 1, 2, 3])
        forms: dict[str, float] = {f"{a}{shifted('w', m)}^2".removeprefix("1"): 2 * a for a in (1, 2, 4, 5)}
        forms |= {f"{a}w^2 - {2 * a * abs(m):g}w + 3": 2 * a for a in (2, 2.5, 5)} | {f"(2w - {2 * abs(m)})^2": 8}
        loss, curvature = rng.choice(list(forms.items()))
        eta = float(Decimal(str(rng.choice(products))) / Decimal(curvature))
        start = rng.choice([-4, 0, 4, 5])
        yield Draft(Rate(loss, start, eta))


SKILL = Skill("descent.rate", drafts, teaches=("half-confused", "threshold-halved"))
