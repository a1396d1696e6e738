"""Why a step is as it is: its meaning, its formula, where each symbol came from and, for a gradient, the chain rule.

Nothing here tells a value that the learner has yet to find. `Drill` says what a look at the step in hand costs.
"""

from collections.abc import Iterator
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from tutor import texts
from tutor.engine.answers import Choice
from tutor.engine.chain import Chain, chain_for
from tutor.engine.formula import BySign, Formula, Lookup, Named, Ref
from tutor.engine.notation import in_symbols
from tutor.engine.working import Line, Working
from tutor.engine.worksheet import Step, Worksheet
from tutor.practice.drill import Drill
from tutor.store.drills import WORKED


class Access(Enum):
    CLOSED = auto()  # the step is in hand, and no hint has been taken on it
    HINTED = auto()  # all is told but the step's own value
    OPEN = auto()


class Ingredient(NamedTuple):
    """A symbol in a step's formula."""

    symbol: str
    value: str | None  # None until it is found
    meaning: str
    step: Step | None  # the one that it comes from; None for a given


class Option(NamedTuple):
    letter: str
    text: str
    reason: str
    is_an_answer: bool


class Page:
    """The steps that can be asked about, and the values known. This one is a whole solution, so all of it is open."""

    def __init__(self, sheet: Worksheet, steps: list[Step] | None = None) -> None:
        self.sheet, self.working = sheet, Working(sheet)
        self.steps = self.working.steps_with_lines() if steps is None else steps

    def access(self, step: Step) -> Access:
        return Access.OPEN

    def number(self, id: str) -> Decimal | None:
        return self.sheet.exact.get(id)

    def shown(self, id: str) -> str | None:
        if step := self.sheet.steps.get(id):
            return self.working.text(step, self.sheet.value(step))
        return self.sheet.givens.get(id)

    def line(self, step: Step) -> Line:
        return self.working.line(step, self.sheet.value(step))

    def is_yet_to_find(self, id: str) -> bool:
        return False


class DrillPage(Page):
    """The steps that a learner has done, with their own values, and then the step in hand."""

    def __init__(self, drill: Drill) -> None:
        self._drill, self._earned = drill, drill.earned
        self._lines = dict(drill.earned.lines)
        self.sheet, self.working = drill.sheet, drill.earned.working
        self.steps = [*self._lines, *drill.pending[:1]]

    @property
    def latest(self) -> Step:
        """The step in hand or, once the problem is finished, the last that was asked."""
        return self._drill.step or next(filter(self.working.is_asked, reversed(self.steps)))

    def access(self, step: Step) -> Access:
        if step in self._lines:
            return Access.OPEN
        if not self._drill.has_asked_why:
            return Access.CLOSED
        is_shown = self._drill.attempt.hints == WORKED and self._drill.has_the_inputs
        return Access.OPEN if is_shown else Access.HINTED

    def number(self, id: str) -> Decimal | None:
        return self._earned.number(id)

    def shown(self, id: str) -> str | None:
        return self._earned.shown(id)

    def line(self, step: Step) -> Line:
        return self._lines.get(step) or self.working.line(step, self._earned.solution(step))

    def is_yet_to_find(self, id: str) -> bool:
        return id in self._covered and self.shown(id) is None

    @cached_property
    def _covered(self) -> set[str]:
        return {step.id for step in self.sheet.covered}


class Why:
    def __init__(self, page: Page, step: Step) -> None:
        self.page, self.sheet, self.step = page, page.sheet, step
        self.access = page.access(step)
        source = page.working.source(step)
        self._formula = source.on_paper or source.formula

    @property
    def is_open(self) -> bool:
        return self.access is Access.OPEN

    @property
    def idea(self) -> str:
        return self.page.working.idea(self.step)

    @property
    def idea_keys(self) -> str:
        return self.page.working.source(self.step).idea

    @property
    def formula(self) -> str:
        """The formula in symbols. It is empty where it would tell nothing, or where it would be the answer itself."""
        step = self.step
        if step.clues or not step.answer.shows_working or self._case_is_unknown:
            return ""
        written = in_symbols(self._formula, self.sheet.exact.__getitem__)
        return "" if written in (step.symbol, self.page.working.text(step, self.sheet.value(step))) else written

    @property
    def line(self) -> Line | None:
        return self.page.line(self.step) if self.is_open else None

    @property
    def clues(self) -> list[str]:
        """The clues that take the place of a formula.

        The last may settle the answer, so it waits until the step is done.
        """
        if any(option.reason for option in self.options):
            return []
        return list(self.step.clues if self.is_open else self.step.clues[:1])

    @property
    def options(self) -> list[Option]:
        """The options, if the step is a choice. Their reasons, and which are answers, wait until the step is done."""
        if not isinstance(choice := self.step.answer, Choice):
            return []
        picked = choice.picked(self.sheet.value(self.step)) if self.is_open else set()
        reasons = choice.reasons if self.is_open and choice.reasons else [""] * len(choice.options)
        options = zip(choice.letters, choice.options, reasons, strict=True)
        return [Option(*option, is_an_answer=index in picked) for index, option in enumerate(options)]

    @cached_property
    def needs(self) -> dict[str, str]:
        """The ids that the formula names, each with the symbol that it has there."""
        formula = self._formula.parts[0] if self._case_is_unknown else self._formula
        return {ref.id: ref.symbol for ref in _named_in(formula, self.sheet.exact.__getitem__)}

    @property
    def _case_is_unknown(self) -> bool:
        """Whether the formula depends on a value that is yet to find, as a perceptron's update does on its output."""
        return isinstance(self._formula, BySign) and any(map(self.page.is_yet_to_find, self._formula.parts[0].needs))

    def ingredients(self) -> Iterator[Ingredient]:
        for id, symbol in self.needs.items():
            if step := self.sheet.steps.get(id):
                yield Ingredient(symbol, self.page.shown(id), step.meaning, self._as_listed(step))
            else:
                yield Ingredient(symbol, self.sheet.givens[id], texts.given_meaning(id), None)

    @cached_property
    def chain(self) -> Chain | None:
        return None if self.access is Access.CLOSED else chain_for(self.sheet, self.step)

    @cached_property
    def chain_has_numbers(self) -> bool:
        """Whether the chain rule can be shown with numbers, without telling a value that is yet to be found."""
        if not (chain := self.chain):
            return False
        named = {id for link in chain.links.values() for id in link.formula.needs} | chain.refs.keys()
        return not any(map(self.page.is_yet_to_find, named.union(self.needs)))

    @property
    def nodes_with_several_uses(self) -> list[Ref]:
        """The nodes of a graph whose own formula uses this step's value more than once.

        The diagram joins the value to each of them by one line, though the step's formula has a term for each use.
        """
        if not (chain := self.chain) or self.idea_keys != "graph-paths":
            return []
        return [
            link.value
            for link in chain.links.values()
            if sum(ref.id == chain.by.id for ref in _named_in(link.formula, chain.value)) > 1
        ]

    def _as_listed(self, step: Step) -> Step:
        """The step whose line gives this one's value. A linear unit's output, for one, has the line of its z."""
        working = self.page.working
        while not working.has_line(step) and step.copies in self.sheet.steps:
            step = self.sheet.steps[step.copies]
        if working.has_line(step):
            return step
        return next((each for each in self.sheet.asked if working.source(each) is step), step)


def _named_in(formula: Formula, lookup: Lookup) -> Iterator[Ref]:
    """Yields the symbols in a formula, and those that choose its branch. A branch that does not apply is left out."""
    if isinstance(formula, Ref):
        yield formula
    parts = formula.parts
    if isinstance(formula, BySign):
        parts = (formula.branch(parts[0].evaluate(lookup)), parts[0])
    elif isinstance(formula, Named):
        parts = (formula.argument,)
    for part in parts:
        yield from _named_in(part, lookup)
