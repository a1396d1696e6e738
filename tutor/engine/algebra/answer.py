"""The answer type for a formula, and how a problem asks for one."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tutor.engine.algebra.functions import is_primed
from tutor.engine.algebra.parsing import parse
from tutor.engine.algebra.points import kinks
from tutor.engine.algebra.space import Sampled, Space
from tutor.engine.algebra.tidying import tidied
from tutor.engine.algebra.tokens import Name, may_use
from tutor.engine.answers import Answer
from tutor.engine.formula import Const, Formula, Lookup, Named, Ref
from tutor.engine.numbers import Value
from tutor.engine.symbols import bracketed
from tutor.engine.trees import nodes, substitute
from tutor.engine.worksheet import Mistake, Step, Worksheet
from tutor.errors import InputError

_LONGEST_LIST = 14  # characters of names, so that the advice fits on a phone
_MOST_KINKS = 16  # each costs a search for points on both its sides


class Piece(NamedTuple):
    """A factor or a term of a right formula, and what to call it when it is missing."""

    formula: Formula
    words: str  # "the slope of the sigmoid"
    is_a_factor: bool = False  # of the whole formula, even if it cancels there


class Symbolic(Const):
    """What a worksheet holds for a formula. No number on the sheet can change it, so there it is a constant."""

    __slots__ = ("_sampled", "_space", "formula", "rule")

    def __init__(self, space: Space, rule: Formula, formula: Formula, earlier: Sequence[Ref] = ()) -> None:
        """`rule` may name the `earlier` steps, as ∂L/∂y·y(1 − y) does. `formula` has only the problem's names."""
        super().__init__(0, space.write(formula))
        self.parts, self.rule, self.formula = tuple(earlier), rule, formula
        self._space = space
        self._sampled: Sampled | None = None

    def outcome(self, lookup: Lookup) -> Value:
        if self._sampled is None:
            self._sampled = self._space.sample(self.formula)
        return self._sampled


@dataclass(frozen=True, eq=False)
class Expression(Answer):
    """A formula. Any that is equivalent to the step's own is right."""

    symbolic = True
    space: Space
    only: Collection[Ref] = ()  # the names that it must be written in, if not all of them
    takes_primes: bool = False  # σ′(z) may stand in it, as working that out is not the exercise
    pieces: Sequence[Piece] = ()
    working: str = ""  # what the worked line shows before the formula

    @cached_property
    def allowed(self) -> Mapping[str, Name]:
        return {ref.id: self.space.names[ref.id] for ref in self.only} or self.space.names

    @property
    def advice(self) -> str:
        symbols = ", ".join(name.ref.symbol for name in self.allowed.values())
        return f"a formula in {symbols}" if len(symbols) <= _LONGEST_LIST else "type a formula"

    def parse(self, typed: str) -> Formula:
        formula = parse(typed, self.space.lexicon, self.allowed)
        primed = [node for node in nodes(formula) if isinstance(node, Named) and is_primed(node)]
        if primed and not self.takes_primes:
            raise InputError(f"Work out {primed[0].name}, as that is part of this step. {may_use(self.allowed)}")
        if len(kinks([formula])) > _MOST_KINKS:
            raise InputError(f"A formula can have up to {_MOST_KINKS} comparisons, ReLUs and the like.")
        return formula

    def preview(self, typed: str) -> str:
        return self.space.write(self.parse(typed))

    def read(self, typed: str) -> Value:
        return self.space.sample(self.parse(typed))

    def matches(self, typed: Value, value: Value) -> bool:
        assert isinstance(typed, Sampled) and isinstance(value, Sampled)
        return typed.text == value.text or self.space.same(typed.formula, value.formula)

    def show(self, value: Value) -> str:
        assert isinstance(value, Sampled)
        return value.text

    def stacked(self, value: Value) -> str:
        assert isinstance(value, Sampled)
        return self.space.write(value.formula, stacked=True)


def symbolic(holder: Step | Mistake) -> Symbolic:
    assert isinstance(holder.formula, Symbolic)
    return holder.formula


def written_out(sheet: Worksheet, space: Space, rule: Formula) -> Formula:
    """Returns a rule with the right formula of each step that it names put in."""
    steps = (sheet.steps[id] for id in rule.needs if id not in space.names)
    return tidied(substitute(rule, {step.id: symbolic(step).formula for step in steps}))


def _with_symbols(space: Space, rule: Formula, earlier: Sequence[Ref]) -> str:
    """Writes a rule with the symbols of earlier steps. A derivative stands in brackets, as in (∂L/∂z)·x."""
    if isinstance(rule, Ref):
        return next((ref.symbol for ref in earlier), rule.symbol)
    in_brackets = {ref.id: bracketed(ref) for ref in earlier if {"/", " "} & set(ref.symbol)}
    return space.write(substitute(rule, in_brackets))


def add_formula(
    sheet: Worksheet,
    id: str,
    symbol: str,
    meaning: str,
    idea: str,
    rule: Formula,
    *mistakes: Mistake,
    answer: Expression,
    clues: Sequence[str],
    simplified: Formula | None = None,
    stage: str = Step.WORKING,
    quiet: bool = False,
) -> Ref:
    """Adds a step that asks for a formula. Its `rule`, and those of its mistakes, may name earlier steps of this kind.

    `simplified` is the answer as it is shown, where that is not just the rule with the earlier answers put in.
    """
    space = answer.space
    earlier = [Ref(id, sheet.symbols[id]) for id in rule.needs if id not in space.names]
    formula = Symbolic(space, rule, tidied(simplified) if simplified else written_out(sheet, space, rule), earlier)
    if earlier or simplified:
        answer = replace(answer, working=_with_symbols(space, tidied(rule), earlier))
    wrong = [each.changed(lambda rule: Symbolic(space, rule, written_out(sheet, space, rule))) for each in mistakes]
    return sheet.add(Step(id, symbol, meaning, formula, idea, wrong, answer, stage, clues=clues, quiet=quiet))
