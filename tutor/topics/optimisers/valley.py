"""Plain descent against another optimiser on one valley: two steps along it by hand, and both paths in a picture."""

from collections.abc import Iterator
from decimal import Decimal
from random import Random

from msgspec.structs import replace

from tutor.engine.calculus import derivative
from tutor.engine.figures import ACROSS, UP, Plot, Point, Trail
from tutor.engine.formula import Formula, Ref
from tutor.engine.numbers import show
from tutor.engine.reading import read_formula
from tutor.engine.trees import substitute
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems import derivatives
from tutor.problems.descent import Descent, move
from tutor.problems.givens import Givens, Num, step_id
from tutor.problems.optimisers.keys import RULES
from tutor.topics.skill import Draft, Skill

_STEPS_DRAWN = 8
_PLAIN = "Plain descent"


class Valley(Givens, tag="optimisers.valley"):
    loss: str  # has no term with both x and y, so x can be worked without y
    start: dict[str, Num]
    eta: Num
    optimiser: str
    beta: Num | None = None

    def build(self) -> Worksheet:
        epsilon = 0 if "epsilon" in RULES[self.optimiser].keys else None
        descent = Descent(self.loss, self.start, self.eta, 2, optimiser=self.optimiser, beta=self.beta, epsilon=epsilon)
        sheet = descent.build()
        title = RULES[self.optimiser].title
        loss = read_formula(self.loss, ["x", "y"])
        plain = _add_plain_descent(sheet, loss)
        sheet.pose(["x@2", plain[-1].id])
        sheet.task = "Find x after 2 steps, and then with plain descent."
        sheet.wanted.clear()
        sheet.want(sheet.steps["x@2"], "x", " after 2 steps")

        further = replace(descent, steps=_STEPS_DRAWN).build()
        plainly = Descent(self.loss, self.start, self.eta, _STEPS_DRAWN).build()
        ends = [show(_final_loss(each, loss), 2) for each in (further, plainly)]
        sheet.remark = f"After {_STEPS_DRAWN} steps, L is {ends[0]} with {title}, and {ends[1]} with plain descent."
        plot = _plot(loss, [Trail(_path(further), title), Trail(_path(plainly), "plain")])
        sheet.figure = lambda _: plot
        return sheet


def _add_plain_descent(sheet: Worksheet, loss: Formula) -> list[Ref]:
    """Adds two steps of plain descent, and returns its two values of x.

    It starts with the same gradient as the other optimiser.
    """
    eta, gradient = Ref("eta#", "η"), Ref("dx", sheet.symbols["dx"])
    first = move(sheet, "plain.x", Ref("x@0", "x"), eta, gradient, f"{_PLAIN}, step 1", after="plain descent, step 1")
    point, stage = {"x": first, "y": Ref("y@0", "y")}, f"{_PLAIN}, step 2"
    meaning = "The slope of L along x, at the point that plain descent has reached"
    slope, stale = substitute(derivative(loss, "x"), point), Mistake("stale-weights", gradient, "gradient")
    gradient = sheet.step(
        "plain.dx@2", gradient.symbol, meaning, "differentiate", slope, stale, stage=stage, minor=True
    )
    sheet.differentiates(gradient, derivatives.of_a_function, "L", loss, point, first)
    return [first, move(sheet, "plain.x@2", first, eta, gradient, stage, after="plain descent, step 2")]


def _path(sheet: Worksheet) -> list[tuple[float, float]]:
    ids = [("x@0", "y@0"), *((step_id("x", time=n), step_id("y", time=n)) for n in range(1, _STEPS_DRAWN + 1))]
    return [(float(sheet.exact[x]), float(sheet.exact[y])) for x, y in ids]


def _final_loss(sheet: Worksheet, loss: Formula) -> Decimal:
    return loss.evaluate(lambda name: sheet.exact[step_id(name, time=_STEPS_DRAWN)])


def _plot(loss: Formula, trails: list[Trail]) -> Plot:
    """Returns the contours, in a window that holds both paths and the minimum."""
    xs, ys = zip((0.0, 0.0), *(spot for trail in trails for spot in trail.spots), strict=True)
    reach = max(map(abs, ys))
    return Plot(
        ("x", "y"),
        (min(xs) - 0.5, max(xs) + 0.5),
        (-reach, reach),
        contours=substitute(loss, {"x": ACROSS, "y": UP}),
        points=[Point(Ref("x@0", "x"), Ref("y@0", "y"))],
        trails=trails,
        title=f"{_STEPS_DRAWN} steps",
        is_a_hint=True,
    )


def drafts(rng: Random) -> Iterator[Draft]:
    optimiser = rng.choice(["momentum", "momentum", "adagrad", "rmsprop"])
    while True:
        # η times the curvature across the valley is between 1 and 2, so that plain descent zigzags.
        steep, eta = rng.choice([(1.8, 0.5), (2, 0.4), (3, 0.3), (3.5, 0.25), (4, 0.2)])
        gentle, x, y = rng.choice([0.1, 0.2, 0.25]), rng.choice([3, 4, 4.5, 5, 6]), rng.choice([1, 2])
        if optimiser != "momentum":  # its steps are about η long, so this valley is smaller
            steep, eta = rng.choice([(1.5, 0.6), (1.8, 0.5), (2, 0.4)])
            gentle, x, y = rng.choice([0.05, 0.1]), rng.choice([2, 2.5, 3, 4]), 1
        start: dict[str, Num] = {"x": rng.choice([-x, x]), "y": rng.choice([-y, y])}
        beta = None if optimiser == "adagrad" else rng.choice([0.75, 0.84] if optimiser == "rmsprop" else [0.5, 0.6])
        yield Draft(Valley(f"{gentle}x^2 + {steep}y^2", start, eta, optimiser, beta), repeats=True)


SKILL = Skill("optimisers.valley", drafts, teaches=("stale-weights", "ascent"))
