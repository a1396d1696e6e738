"""One update, and then how it changes the class of another point."""

from collections.abc import Iterator
from random import Random

from tutor.engine.answers import Choice
from tutor.engine.figures import Point
from tutor.engine.formula import BySign, Formula, Ref, dot
from tutor.engine.symbols import as_new
from tutor.engine.worksheet import Mistake, Options, Worksheet
from tutor.problems import planes
from tutor.problems.givens import Givens, Num, give_all
from tutor.problems.perceptron import Perceptron
from tutor.topics.perceptron.common import distinct_points
from tutor.topics.skill import Draft, Skill

_OUTCOMES = ("It stays −1", "It goes from −1 to 1", "It goes from 1 to −1", "It stays 1")
_SIGNS = ("below 0 both times", "below 0 and then above it", "above 0 and then below it", "above 0 both times")
_POINT: Options = {"stage": "The other point", "scene": 1}


class Afterwards(Givens, tag="perceptron.afterwards"):
    x: list[Num]
    target: int
    weights: list[Num]
    bias: Num
    eta: Num
    point: list[Num]

    @property
    def update(self) -> Perceptron:
        return Perceptron(
            [self.x], [*self.weights], [self.target], self.bias, self.eta, labels=(-1, 1), tie=1, rule="mistake"
        )

    def build(self) -> Worksheet:
        sheet = self.update.build()
        point = give_all(sheet, "u", self.point)

        def parameters(mark: str) -> tuple[list[Ref], Ref]:
            *weights, bias = (Ref(id + mark, sheet.symbols[id + mark]) for id in ("w.1", "w.2", "b"))
            return weights, bias

        (old_w, old_b), (new_w, new_b) = parameters("#"), parameters("")
        old, new = dot(old_w, point) + old_b, dot(new_w, point) + new_b
        meaning = "The net input at the point u, {} the update"
        wrong = [Mistake("bias-dropped", dot(old_w, point), bias=old_b)]
        before = sheet.step("before", "old z(u)", meaning.format("before"), "net-input", old, *wrong, **_POINT)
        wrong = [Mistake("stale-weights", old), Mistake("stale-weights", dot(new_w, point) + old_b, "bias")]
        wrong.append(Mistake("bias-dropped", dot(new_w, point), bias=new_b))
        after = sheet.step("after", as_new("z(u)"), meaning.format("after"), "net-input", new, *wrong, **_POINT)
        change = _change(sheet, before, after)
        sheet.wanted.clear()
        sheet.want(after, "the net input at u", " after the update")
        sheet.want(change, "What does the update do to the output at u?")
        x = [Ref(id, sheet.symbols[id]) for id in ("x.1#", "x.2#")]
        points = [Point(x[0], x[1], "x", Ref("t#", "t")), Point(point[0], point[1], "u")]
        lines = [
            planes.boundary(old_w, old_b, "before", faint=True, sided_after="y"),
            planes.boundary(new_w, new_b, "after", sided_after=after.id),
        ]
        setting = (
            f"A perceptron with the weights w = {sheet.vector(old_w)} and the bias {sheet.state(old_b)} gives the "
            f"output y = 1 if its net input z ≥ 0, else −1. If x = {sheet.vector(x)} misses its target "
            f"{sheet.state(Ref('t#', 't'))}, w gains ηtx and b gains ηt, at the learning rate "
            f"{sheet.state(Ref('eta#', 'η'))}."
        )
        task = f"Find the new output at u = {sheet.vector(point)}."
        return sheet.finish(setting, task, [after, change], planes.plane(sheet, points, lines))


def _change(sheet: Worksheet, before: Ref, after: Ref) -> Ref:
    def then(low: int) -> Formula:
        return BySign(after, low, low + 1, low + 1)

    answer = Choice(_OUTCOMES, reasons=tuple(f"That needs a net input at u that is {signs}." for signs in _SIGNS))
    clues = ("The output at u is 1 where its net input is 0 or more.", "Compare the signs of the old and the new z(u).")
    options: Options = _POINT | {"answer": answer, "clues": clues}
    meaning = "What does the update do to the output at u?"
    return sheet.step("change", "output", meaning, "threshold", BySign(before, then(1), then(3), then(3)), **options)


def drafts(rng: Random) -> Iterator[Draft]:
    outcome, eta = rng.randint(1, len(_OUTCOMES)), rng.choice([1, 1, 0.5, 2])

    def suits(sheet: Worksheet) -> bool:
        is_updated = sheet.exact["y"] != sheet.exact["t#"]
        return (
            is_updated and sheet.exact["change"] == outcome and all(sheet.exact[id] for id in ("z", "before", "after"))
        )

    while True:
        x, point, weights = distinct_points(rng, 3)
        bias = rng.choice([-3, -2, -1, 1, 2, 3])
        yield Draft(Afterwards(x, rng.choice([1, -1]), weights, bias, eta, point), suits=suits)


SKILL = Skill("perceptron.afterwards", drafts, teaches=("stale-weights", "error-reversed", "input-dropped"))
