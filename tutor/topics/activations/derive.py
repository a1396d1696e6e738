"""An activation's slope as a formula: by the chain rule, and then in terms of its output."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Literal, NamedTuple, get_args

from tutor.engine.algebra.answer import Expression, Piece, add_formula, symbolic
from tutor.engine.algebra.functions import sigmoid
from tutor.engine.algebra.space import Space
from tutor.engine.algebra.tidying import tidied
from tutor.engine.algebra.tokens import Name
from tutor.engine.figures import ACROSS, Plot
from tutor.engine.formula import Call, Const, Formula, Ref
from tutor.engine.trees import substitute
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.problems.givens import Givens
from tutor.topics.skill import Draft, Skill
from tutor.words import listed

Function = Literal["sigmoid", "bipolar", "tanh", "softplus", "swish", "gaussian"]
U, V, S = Ref("u", "u"), Ref("v", "v"), Ref("s", "s")


class _Definition(NamedTuple):
    title: str
    parts: dict[Ref, Formula]  # the names that the question gives to pieces of the output
    output: Formula


class Derive(Givens, tag="activations.derive"):
    function: Function
    gain: int | str = 1  # a letter makes it a constant with no value
    letters: tuple[str, str] = ("z", "a")  # for the net input and the output

    def build(self) -> Worksheet:
        working = _Derivation(self)
        ways = {
            "sigmoid": working.sigmoid,
            "bipolar": working.bipolar,
            "tanh": working.tanh,
            "softplus": working.softplus,
            "swish": working.swish,
            "gaussian": working.gaussian,
        }
        return working.finish(ways[self.function]())


class _Derivation:
    """Each function has a method that adds its steps, and returns the last."""

    def __init__(self, givens: Derive) -> None:
        self.sheet, self.gain = Worksheet(), givens.gain
        self.z, self.a = (Ref(letter, letter) for letter in givens.letters)
        self.k: Formula = Ref(givens.gain, givens.gain) if isinstance(givens.gain, str) else Const(givens.gain)
        self.constants = [self.k] if isinstance(self.k, Ref) else []
        self.up, self.down = Call("exp", tidied(self.k * self.z)), Call("exp", tidied(-(self.k * self.z)))
        self.definition = self._defined(givens.function)
        self.space = Space(
            Name(self.z),
            *map(Name, self.constants),
            *(Name(ref, formula) for ref, formula in self.definition.parts.items()),
            Name(self.a, self.definition.output),
        )

    def _defined(self, function: Function) -> _Definition:
        scaled = sigmoid(tidied(self.k * self.z))
        return {
            "sigmoid": _Definition("sigmoid", {U: 1 + self.down}, 1 / U),
            "bipolar": _Definition("bipolar sigmoid", {U: 1 + self.down}, 2 / U - 1),
            "tanh": _Definition("tanh", {U: self.up - self.down, V: self.up + self.down}, U / V),
            "softplus": _Definition("softplus", {U: 1 + self.up}, Call("ln", U)),
            "swish": _Definition("swish", {S: scaled}, self.z * S),
            "gaussian": _Definition("Gaussian", {U: tidied(self.k * self.z**2)}, Call("exp", -U)),
        }[function]

    def sigmoid(self) -> Ref:
        a, k = self.a, self.k
        slope = self._through_a_reciprocal(1)
        wrong = [Mistake("wrong-slope", k * (1 - a**2), used="tanh", function="sigmoid")]
        clue = f"Here 1/u is {a.symbol}, and {self._text(self.down / U)} is 1 − {a.symbol}."
        return self._in_the_output(slope, k * a * (1 - a), clue, *wrong)

    def bipolar(self) -> Ref:
        a, k = self.a, self.k
        slope = self._through_a_reciprocal(2)
        wrong = [Mistake("wrong-slope", k * a * (1 - a), "bipolar", used="sigmoid", function="bipolar sigmoid")]
        clue = f"Here 2/u is 1 + {a.symbol}, and {self._text(2 * self.down / U)} is 1 − {a.symbol}."
        return self._in_the_output(slope, k * (1 - a**2) / 2, clue, *wrong)

    def tanh(self) -> Ref:
        a, k = self.a, self.k
        clue = "Each exponential keeps its form, and is multiplied by the slope of its power."
        du = self._part(U, k * V, clue, Mistake("chain-rule-missed", U), *self._gain_lost(V))
        dv = self._part(V, k * U, clue, Mistake("chain-rule-missed", V), *self._gain_lost(U))
        slope = self._whole(
            (V * du - U * dv) / V**2,
            "The slope of u/v is v times the slope of u, minus u times the slope of v, all divided by v².",
            Mistake("quotient-slope", (V * du - U * dv) / V, below=V),
            Mistake("minus-dropped", (V * du + U * dv) / V**2, "quotient", below=V),
            simplified=k * (V**2 - U**2) / V**2,
        )
        wrong = Mistake("wrong-slope", k * a * (1 - a), used="the sigmoid", function="tanh")
        return self._in_the_output(slope, k * (1 - a**2), f"Divide each term by v². Then u/v is {a.symbol}.", wrong)

    def softplus(self) -> Ref:
        clue = "The 1 is a constant. An exponential is multiplied by the slope of its power."
        inner = self._part(U, self.k * self.up, clue, *self._gain_lost(self.up))
        outer = self._outer(1 / U, "The slope of ln u is 1 divided by u.")
        return self._chained(outer, inner)

    def gaussian(self) -> Ref:
        z, k = self.z, self.k
        wrong = Mistake("power-slope", k * z, power="2")
        inner = self._part(U, 2 * k * z, "Multiply by the power, and then lower the power by 1.", wrong)
        clue = "An exponential is multiplied by the slope of its power, which is −u here."
        outer = self._outer(-Call("exp", -U), clue, Mistake("chain-rule-missed", Call("exp", -U)))
        slope = self._chained(outer, inner)
        return self._in_the_output(slope, -(2 * k * z * self.a), f"Here e^−u is {self.a.symbol}.", also=[z])

    def swish(self) -> Ref:
        clue = "The slope of a sigmoid is its output times 1 minus its output. Multiply by the slope of what is inside."
        wrong = Mistake("wrong-slope", self.k * (1 - S**2), used="tanh", function="the sigmoid")
        inner = self._part(S, self.k * S * (1 - S), clue, wrong, *self._gain_lost(S * (1 - S)))
        clue = f"Both factors change with {self.z.symbol}. Multiply each by the slope of the other, and add."
        missed = (Mistake("path-missed", each) for each in (S, self.z * inner))
        return self._whole(S + self.z * inner, clue, *missed)

    def _through_a_reciprocal(self, top: int) -> Ref:
        clue = "The 1 is a constant. An exponential is multiplied by the slope of its power, sign and all."
        missed = Mistake("chain-rule-missed", self.down)
        inner = self._part(U, -(self.k * self.down), clue, missed, *self._gain_lost(-self.down))
        outer = self._outer(
            -(top / U**2),
            "Write 1/u as u to the power −1. Multiply by the power, and then lower the power by 1.",
            Mistake("minus-dropped", top / U**2, "quotient", below=U),
            Mistake("quotient-slope", -(top / U), below=U),
        )
        return self._chained(outer, inner)

    # The kinds of step

    def _part(self, part: Ref, rule: Formula, clue: str, *mistakes: Mistake) -> Ref:
        return self._slope(f"part.{part.id}", part, self.z, "derive-part", rule, [clue], mistakes)

    def _outer(self, rule: Formula, clue: str, *mistakes: Mistake) -> Ref:
        return self._slope("outer", self.a, U, "derive-part", rule, [clue], mistakes)

    def _chained(self, outer: Ref, inner: Ref) -> Ref:
        clue = f"By the chain rule, multiply {outer.symbol} by {inner.symbol}."
        return self._whole(outer * inner, clue, Mistake("chain-rule-missed", outer))

    def _whole(self, rule: Formula, clue: str, *mistakes: Mistake, simplified: Formula | None = None) -> Ref:
        found = [f"{step.symbol} = {symbolic(step).text}" for step in self.sheet.steps.values()]
        clues = [clue, f"Here {listed(found)}."]
        return self._slope("slope", self.a, self.z, "derive-whole", rule, clues, mistakes, simplified)

    def _slope(
        self,
        id: str,
        of: Ref,
        by: Ref,
        idea: str,
        rule: Formula,
        clues: list[str],
        mistakes: tuple[Mistake, ...],
        simplified: Formula | None = None,
    ) -> Ref:
        pieces = [
            Piece(symbolic(step).formula, f"which is {step.symbol}", is_a_factor=True)
            for step in self.sheet.steps.values()
        ]
        return add_formula(
            self.sheet,
            id,
            f"d{of.symbol}/d{by.symbol}",
            f"How {of.symbol} changes with {by.symbol}",
            idea,
            rule,
            *mistakes,
            answer=Expression(self.space, pieces=pieces if id == "slope" else ()),
            clues=clues,
            simplified=simplified,
            stage="Differentiate",
        )

    def _in_the_output(self, slope: Ref, formula: Formula, clue: str, *wrong: Mistake, also: Sequence[Ref] = ()) -> Ref:
        only = [self.a, *also, *self.constants]
        return add_formula(
            self.sheet,
            "short",
            f"{self.a.symbol}′",
            f"The same slope, in terms of {_names(only)}",
            "derive-short",
            slope,
            *wrong,
            *self._gain_lost(formula / self.k),
            answer=Expression(self.space, only),
            clues=[f"Start from {slope.symbol} = {symbolic(self.sheet.steps[slope.id]).text}.", clue],
            simplified=formula,
            stage="Simplify",
        )

    def _gain_lost(self, formula: Formula) -> list[Mistake]:
        return [] if self.gain == 1 else [Mistake("chain-rule-missed", formula)]

    def _text(self, formula: Formula) -> str:
        return self.space.write(tidied(formula))

    def finish(self, last: Ref) -> Worksheet:
        title, parts, output = self.definition
        z, a = self.z.symbol, self.a.symbol
        stated = [f"{ref.symbol} = {self.space.write(formula)}" for ref, formula in parts.items()]
        constant = f" The gain {self.gain} is a constant." if self.constants else ""
        unit = f"A {title} unit with" if self.gain == 1 else f"A {title} unit with a gain and"
        setting = (
            f"{unit} the net input {z} has the output {a} = {self.space.write(output)}, "
            f"where {listed(stated)}{' for the sigmoid σ' if S in parts else ''}.{constant}"
        )
        answer = self.sheet.steps[last.id].answer
        assert isinstance(answer, Expression)
        wanted, how = last.symbol, ""
        if answer.only:
            wanted, how = f"{a}′ = d{a}/d{z}", f" in terms of {_names(answer.only)}"
        self.sheet.want(last, f"d{a}/d{z}", how)
        curve = substitute(output, {ref.id: formula for ref, formula in parts.items()})
        curve = substitute(curve, {z: ACROSS} | {each.id: Const(1) for each in self.constants})
        named = f"{title}, for {self.gain} = 1" if self.constants else title
        plot = Plot((z, a), (-4, 4), curve=curve, title=named, is_a_hint=True)
        return self.sheet.finish(setting, f"Find a formula for {wanted}{how}.", [last], plot)


def _names(refs: Iterable[Ref]) -> str:
    return listed([ref.symbol for ref in refs])


def drafts(rng: Random) -> Iterator[Draft]:
    functions: list[Function] = [*get_args(Function), "sigmoid", "sigmoid", "tanh"]
    function = rng.choice(functions)
    while True:
        gain = rng.choice((1, 1, 1, 2, 3, 4, 5, "k", "c"))
        yield Draft(Derive(function, gain, (rng.choice("zzx"), rng.choice("ayh"))))


SKILL = Skill("activations.derive", drafts, teaches=("chain-rule-missed", "minus-dropped", "wrong-slope"))
