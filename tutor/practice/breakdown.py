"""A step broken down into its terms or factors. The parts come from the formula's tree, so no skill lists them."""

from collections.abc import Iterable, Sequence
from math import ceil

from tutor.engine.feedback import not_right, shown
from tutor.engine.formula import Formula, Lookup, Named, Product, Ref, Several, Sum
from tutor.engine.marking import Mark, Marker
from tutor.engine.notation import in_numbers, in_symbols
from tutor.engine.numbers import show
from tutor.engine.trees import in_use, rewritten, shape, unsigned, with_branches_replaced
from tutor.engine.verdicts import Verdict
from tutor.engine.working import Working
from tutor.engine.worksheet import Step, Worksheet
from tutor.errors import InputError

_MOST_PARTS = 6  # a longer sum is asked for in runs of terms
_LONGEST_SYMBOL = 44


class Breakdown:
    """The parts are the steps of a small sheet of their own, so they are marked like any others."""

    def __init__(self, working: Working, step: Step, done: int = 0) -> None:
        self.step, self.done = step, done
        self._working = working
        self._formula = _in_runs(in_use(working.source(step).formula, working.value))
        self._sheet = Worksheet()
        self._marker = Marker(self._sheet)
        pieces = {shape(piece): piece for piece in _pieces(self._formula, working.value)}
        self._copy_earlier_values(id for piece in pieces.values() for id in piece.needs)
        self.parts = [self._add_part(number, piece) for number, piece in enumerate(pieces.values(), 1)]
        if len(self.parts) == 1 and isinstance(self.parts[0].formula, Ref):  # there is nothing to work out in it
            self.done = 1
        self._pass_parts_that_equal_the_step()

    @classmethod
    def of(cls, working: Working, step: Step, done: int = 0) -> "Breakdown | None":
        """Returns None for a step that has no parts, such as a choice or a number that is only read off."""
        if not step.answer.numeric or step.clues or working.source(step).copies:
            return None
        try:
            breakdown = cls(working, step, done)
        except (ArithmeticError, InputError):  # the learner's rounded values leave a part with no value
            return None
        return breakdown if breakdown.parts else None

    @property
    def noun(self) -> str:
        formula = unsigned(self._formula)
        if len(_operands(formula, self._working.value)) < 2:
            return "part"
        return {Sum: "term", Product: "factor"}.get(type(formula), "part")

    @property
    def part(self) -> Step | None:
        """The part to ask for next. It is None once all are done, and they only need putting together."""
        return self.parts[self.done] if self.done < len(self.parts) else None

    @property
    def is_a_copy(self) -> bool:
        """Whether the step is just its one part, so that there is nothing to put together."""
        return len(self.parts) == 1 and self.put_together() == self.value(self.parts[0])

    def go_on(self) -> int:
        """Move to the next part. Returns how many are done."""
        self.done += 1
        self._pass_parts_that_equal_the_step()
        return self.done

    def mark(self, typed: str) -> Mark:
        """Marks a value for the current part. A part is only a help, so a roughly rounded value counts as right."""
        assert self.part
        mark = self._marker.mark(self.part, typed, explain=False)
        if mark.verdict is Verdict.IMPRECISE and mark.value and not mark.is_guess:
            return Mark(Verdict.RIGHT, "Right.", mark.value)
        if mark.verdict is Verdict.WRONG:
            formula = self.part.formula
            numbers = in_numbers(formula, self._working.value, self._working.written)
            advice = (
                f"Find {self.part.symbol} on the screen, and copy it."
                if isinstance(formula, Ref)
                else f"Work out {numbers}."
            )
            return Mark(Verdict.WRONG, f"{not_right(shown(self.part, typed))} {advice}", mark.value)
        return mark

    def value(self, part: Step) -> str:
        if isinstance(part.formula, Ref):
            return self._working.written(part.formula.id)
        return show(part.formula.evaluate(self._working.value))

    def put_together(self) -> str:
        """The step's formula with each part's value in it, such as 0.75×0.5×1."""
        names = {shape(part.formula): Ref(part.id, part.symbol) for part in self.parts}
        values = {part.id: part.formula.evaluate(self._working.value) for part in self.parts}
        texts = {part.id: self.value(part) for part in self.parts}
        return in_numbers(
            with_branches_replaced(self._formula, names),
            lambda id: values[id] if id in values else self._working.value(id),
            lambda id: texts.get(id) or self._working.written(id),
        )

    def _pass_parts_that_equal_the_step(self) -> None:
        """The step's answer may be typed at any time, so a part with the same value is filled in and not asked."""
        answer = self._working.own(self.step)
        while self.part and self.part.formula.evaluate(self._working.value) == answer:
            self.done += 1

    def _copy_earlier_values(self, ids: Iterable[str]) -> None:
        """Copies earlier values to the small sheet. A part may be worked from the exact ones or the learner's own."""
        sheet = self._working.sheet
        for id in ids:
            self._sheet.given(id, sheet.symbols[id], sheet.exact[id])
            if id in sheet.steps:
                self._marker.keep(id, self._working.value(id))

    def _add_part(self, number: int, piece: Formula) -> Step:
        symbol = in_symbols(piece, self._working.value)
        if isinstance(piece, Ref) and symbol == f"({self._working.sheet.symbols[piece.id]})":
            symbol = symbol[1:-1]  # the brackets of (∂f/∂h)·x only set it apart from the other factors
        if len(symbol) > _LONGEST_SYMBOL and isinstance(piece, Sum):
            first, last = (
                in_symbols(unsigned(term), self._working.value) for term in (piece.parts[0], piece.parts[-1])
            )
            symbol = f"{first} + … + {last}"
        part = Step(f"part#{number}", symbol, "", piece, "")
        self._sheet.add(part)
        return part


def _in_runs(formula: Formula) -> Formula:
    """The same formula, with the terms of each long sum gathered into a few shorter sums."""

    def gathered(node: Formula) -> Formula | None:
        if not (isinstance(node, Sum) and len(node.parts) > _MOST_PARTS):
            return None
        size = ceil(len(node.parts) / _MOST_PARTS)
        runs = (node.parts[start : start + size] for start in range(0, len(node.parts), size))
        return Sum(*(Sum(*run) if len(run) > 1 else run[0] for run in runs))

    return rewritten(formula, gathered)


def _pieces(formula: Formula, lookup: Lookup) -> list[Formula]:
    """Returns the parts to ask for.

    A formula with only one operand, such as a sigmoid, is worked from the inside out.
    """
    pieces = _operands(formula, lookup)
    if len(pieces) != 1:
        return pieces
    return [*(inner for inner in _pieces(pieces[0], lookup) if not isinstance(inner, Ref)), *pieces]


def _operands(formula: Formula, lookup: Lookup) -> list[Formula]:
    """Returns the formula's operands, without their minus signs. Constants are not worth asking for."""
    formula = unsigned(in_use(formula, lookup))
    operands: Sequence[Formula] = formula.parts
    if isinstance(formula, Named):
        operands = formula.argument.parts if isinstance(formula.argument, Several) else [formula.argument]
    while isinstance(formula, Product) and isinstance(operands[0], Product):  # a×b×c is built as (a×b)×c
        operands = [*operands[0].parts, *operands[1:]]
    return [unsigned(operand) for operand in operands if operand.needs]
