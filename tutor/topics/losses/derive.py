"""The error signal δ as a formula, for each pairing of output unit and loss."""

from collections.abc import Iterator
from random import Random
from typing import Literal, NamedTuple

from tutor.engine.algebra.answer import Expression, Piece, add_formula, symbolic
from tutor.engine.algebra.functions import sigmoid
from tutor.engine.algebra.space import Space
from tutor.engine.algebra.tokens import Name
from tutor.engine.calculus import sign
from tutor.engine.figures import Cell, Circuit, Link, Node
from tutor.engine.formula import HALF, Call, Formula, Ref
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems.activations import Activation
from tutor.problems.givens import Givens
from tutor.topics.skill import Draft, Skill

Unit = Literal["linear", "sigmoid", "tanh", "exponential"]
Loss = Literal["half-squared", "squared", "absolute", "binary-cross-entropy", "poisson"]
Z, W, X, B, L = (Ref(letter, letter) for letter in "zwxbL")
_OPERATIONS = {"linear": "=", "sigmoid": "σ", "tanh": "tanh", "exponential": "exp"}
_PAIRINGS: dict[tuple[Unit, Loss], int] = {  # and how often each is set
    ("sigmoid", "binary-cross-entropy"): 3,
    ("sigmoid", "half-squared"): 2,
    ("sigmoid", "squared"): 1,
    ("tanh", "half-squared"): 1,
    ("tanh", "squared"): 1,
    ("tanh", "absolute"): 1,
    ("linear", "half-squared"): 1,
    ("linear", "squared"): 1,
    ("exponential", "poisson"): 1,
}


class _Loss(NamedTuple):
    formula: Formula
    slope: Formula  # ∂L/∂y
    clue: str
    mistakes: list[Mistake]


def _loss(name: Loss, y: Ref, t: Ref, *, target_first: bool) -> _Loss:
    error = t - y if target_first else y - t
    inside = f"The slope of what is inside, {t.symbol} − {y.symbol}, is −1." if target_first else ""
    square = f"Multiply by the power, and then lower the power by 1. {inside}".strip()
    match name:
        case "half-squared":
            wrong = [Mistake("error-reversed", t - y), Mistake("half-confused", 2 * (y - t), "doubled")]
            return _Loss(HALF * error**2, y - t, square, wrong)
        case "squared":
            wrong = [Mistake("error-reversed", 2 * (t - y)), Mistake("half-confused", y - t, "halved")]
            return _Loss(error**2, 2 * (y - t), square, wrong)
        case "absolute":
            clue = f"The slope of |u| is sign(u), which is 1 or −1. {inside}".strip()
            return _Loss(Call("abs", error), sign(y - t), clue, [Mistake("error-reversed", sign(t - y))])
        case "poisson":
            clue = f"The slope of ln {y.symbol} is 1/{y.symbol}, and {t.symbol} is a constant."
            return _Loss(y - t * Call("ln", y), 1 - t / y, clue, [])
    clue = f"The slope of ln u is 1/u times the slope of u. For u = 1 − {y.symbol}, the slope of u is −1."
    formula = -(t * Call("ln", y)) - (1 - t) * Call("ln", 1 - y)
    wrong = [Mistake("chain-rule-missed", -(t / y) - (1 - t) / (1 - y))]
    return _Loss(formula, -(t / y) + (1 - t) / (1 - y), clue, wrong)


class Derive(Givens, tag="losses.derive"):
    unit: Unit
    loss: Loss
    letters: tuple[str, str] = ("y", "t")  # for the output and the target
    target_first: bool = False  # the error is written t − y
    onward: Literal["", "w", "b", "x"] = ""  # a gradient to find from δ

    def build(self) -> Worksheet:
        sheet = Worksheet()
        y, t = (Ref(letter, letter) for letter in self.letters)
        loss = _loss(self.loss, y, t, target_first=self.target_first)
        output = {"linear": Z, "sigmoid": sigmoid(Z), "tanh": Call("tanh", Z), "exponential": Call("exp", Z)}[self.unit]
        before = [Name(W), Name(X), Name(B), Name(Z, W * X + B)] if self.onward else [Name(Z)]
        space = Space(*before, Name(y, output), Name(t), Name(L, loss.formula))
        outer = add_formula(
            sheet,
            "gradient",
            f"∂L/∂{y.symbol}",
            f"How the loss changes with {y.symbol}",
            "derive-loss",
            loss.slope,
            *loss.mistakes,
            answer=Expression(space),
            clues=[loss.clue],
        )
        delta, pieces = self._delta(sheet, space, outer, y, t)
        last = self._onward(sheet, space, delta, pieces) if self.onward else delta
        sheet.want(last, last.symbol if self.onward else "∂L/∂z")
        setting = (
            f"A unit has the net input z{' = wx + b, with a weight w and a bias b,' if self.onward else ''} and "
            f"the {self.unit} output {y.symbol} = {space.write(output)}. "
            f"For the target {t.symbol}, the loss is L = {space.write(loss.formula)}."
        )
        task = f"Find a formula for {last.symbol if self.onward else 'the error signal δ = ∂L/∂z'}."
        return sheet.finish(setting, task, [last], self._figure(y))

    def _delta(self, sheet: Worksheet, space: Space, outer: Ref, y: Ref, t: Ref) -> tuple[Ref, list[Piece]]:
        inner = self._slope(sheet, space, y)
        found = [symbolic(sheet.steps[each.id]) for each in (outer, inner)]
        pieces = [
            Piece(found[1].formula, f"the slope of the {self.unit}", is_a_factor=True),
            Piece(found[0].formula, f"which is {outer.symbol}", is_a_factor=True),
        ]
        cancels = self.loss in ("binary-cross-entropy", "poisson")
        wrong = [
            Mistake("slope-dropped", outer, function=self.unit),
            Mistake("upstream-dropped", inner, upstream=outer),
        ]
        if self.loss == "binary-cross-entropy" and self.letters[0] in "yŷ":
            wrong.append(Mistake("slope-with-cross-entropy", (y - t) * inner, "hat" if y.symbol == "ŷ" else ""))
        delta = add_formula(
            sheet,
            "delta",
            "∂L/∂z",
            "The error signal δ, which is how the loss changes with z",
            "factored-delta",
            outer * inner,
            *wrong,
            answer=Expression(space, takes_primes=True, pieces=pieces),
            clues=[
                f"Multiply {outer.symbol} by {inner.symbol}." + (" Then cancel what you can." if cancels else ""),
                f"Here {outer.symbol} = {found[0].text} and {inner.symbol} = {found[1].text}.",
            ],
            simplified=y - t if cancels else None,
        )
        return delta, pieces

    def _slope(self, sheet: Worksheet, space: Space, y: Ref) -> Ref:
        function, idea = Activation(self.unit), "derive-part"
        clue = f"Here {y.symbol} = z, so they change at the same rate."
        slope, wrong = function.slope(Z, y), list[Mistake]()
        if self.unit == "exponential":
            slope, clue = y, "An exponential is its own slope."
        elif self.unit != "linear":
            wrong, idea = function.wrong_slopes(Z, y), f"slope-{self.unit}"
            wrong = [each for each in wrong if each.id != "square-sign"]  # that is a slip with a negative number
            clue = f"Use the output {y.symbol}, and not the net input z."
        meaning = f"How {y.symbol} changes with z"
        return add_formula(
            sheet, "slope", f"∂{y.symbol}/∂z", meaning, idea, slope, *wrong, answer=Expression(space), clues=[clue]
        )

    def _onward(self, sheet: Worksheet, space: Space, delta: Ref, pieces: list[Piece]) -> Ref:
        by, other = {"w": (W, X), "x": (X, W), "b": (B, None)}[self.onward]
        wrong = []
        if other:
            wrong.append(Mistake("wrong-factor", delta * by, own=by, other=other))
            wrong.append(Mistake("slope-dropped", delta, "local", node=Z))
            pieces = [Piece(other, f"which is ∂z/∂{by.symbol}", is_a_factor=True), *pieces]
        return add_formula(
            sheet,
            f"grad.{by.id}",
            f"∂L/∂{by.symbol}",
            f"How the loss changes with {by.symbol}",
            "derive-onward",
            delta * other if other else delta,
            *wrong,
            answer=Expression(space, takes_primes=True, pieces=pieces),
            clues=[
                f"Differentiate z = wx + b with respect to {by.symbol}, and multiply ∂L/∂z by the result.",
                f"Here ∂L/∂z = {symbolic(sheet.steps[delta.id]).text}.",
            ],
        )

    def _figure(self, y: Ref) -> Circuit:
        """Returns the circuit, in which each gradient stands under its value once it is found."""
        asked: dict[str, Cell] = {self.onward: Cell(f"grad.{self.onward}")}
        inputs = [Node(name, name, gradient=asked.get(name, Cell())) for name in ("w", "x", "b")]
        nodes = [
            *(inputs if self.onward else []),
            Node("z", "z", gradient=Cell("delta"), operation="wx + b" if self.onward else ""),
            Node(y.id, y.symbol, gradient=Cell("gradient"), operation=_OPERATIONS[self.unit]),
            Node("L", "L", operation="loss"),
        ]
        links = [Link(each.id, "z") for each in inputs if self.onward] + [Link("z", y.id), Link(y.id, "L")]
        return Circuit(nodes, links, "L")


def drafts(rng: Random) -> Iterator[Draft]:
    unit, loss = rng.choices(list(_PAIRINGS), list(_PAIRINGS.values()))[0]
    onward: Literal["", "w", "b", "x"] = rng.choice(("w", "w", "x") if unit == "linear" else ("", "", "w", "b", "x"))
    while True:
        letters = rng.choice([("y", "t"), ("y", "t"), ("ŷ", "y"), ("a", "y"), ("o", "t"), ("y", "d")])
        target_first = loss in ("half-squared", "squared", "absolute") and rng.random() < 0.5
        yield Draft(Derive(unit, loss, letters, target_first, onward))


SKILL = Skill("losses.derive", drafts, teaches=("error-reversed", "half-confused", "slope-dropped"))
