"""A problem as its givens and an ordered list of steps, each with one formula."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, partial
from typing import ClassVar, NamedTuple, ParamSpec, TypedDict, Unpack

from tutor.engine.answers import Answer, Number
from tutor.engine.derivatives import Derivative, Slope
from tutor.engine.figures import Figure
from tutor.engine.formula import Formula, Ref
from tutor.engine.numbers import Value, decimals, endless, show
from tutor.engine.setting_parts import SettingParts
from tutor.errors import InputError, quoted
from tutor.words import counted

MOST_STEPS = 10_000
MOST_TERMS = 100_000  # named values, over all formulas
_LARGEST = Decimal("1e100")
_NUMBER = Number()
_NEIGHBOURS = 3  # on each side; the weight above or below is this near in a layer of three inputs
_Parts = ParamSpec("_Parts")


class Mistake:
    """The formula that a known mistake puts in a step's place.

    `case` and `facts` choose and fill in its words in content/mistakes.toml.
    """

    __slots__ = ("case", "facts", "formula", "id", "is_a_habit")

    def __init__(self, id: str, formula: Formula, case: str = "", **facts: Formula | str) -> None:
        self.id, self.formula, self.case, self.facts = id, formula, case, facts
        self.is_a_habit = False  # if so, whoever makes it everywhere makes this very case at the other steps

    def changed(self, change: Callable[[Formula], Formula]) -> "Mistake":
        """Returns the same mistake with its formula changed, such as by putting it inside a larger one."""
        return Mistake(self.id, change(self.formula), self.case, **self.facts)


class LazyMistakes:
    """A step's mistakes, which are made only when they are first used. Solving a large problem needs none of them."""

    __slots__ = ("_made", "_make")

    def __init__(self, make: Callable[[], Iterable[Mistake]]) -> None:
        self._make = make
        self._made: list[Mistake] | None = None

    def __iter__(self) -> Iterator[Mistake]:
        if self._made is None:
            self._made = list(self._make())
        return iter(self._made)


@dataclass(eq=False, slots=True)
class Step:
    WORKING: ClassVar[str] = "Working"

    id: str
    symbol: str
    meaning: str
    formula: Formula
    idea: str  # the first hint: keys of content/ideas.toml, apart by spaces
    mistakes: Iterable[Mistake] = ()
    answer: Answer = _NUMBER
    stage: str = WORKING  # the heading that it stands under
    group: str = ""  # the vector or matrix that it is part of
    family: str = ""  # a mistake that is made everywhere is made at the steps of one family, such as each velocity
    scene: int = 0  # which of the sheet's figures goes with it
    replaces: str = ""  # for an updated weight, the id of the old one
    clues: Sequence[str] = ()  # the second and third hints, where the formula would tell nothing
    quiet: bool = False  # filled in for the learner, unless it is the final answer
    minor: bool = False  # left to paper at the layers level
    on_paper: Formula | None = None  # for a twin that is filled in as a copy, the formula that it has on paper
    slope: Slope | None = None  # for an activation's output
    derivative: Callable[[], Derivative] | None = None  # for a gradient; it is made only when someone asks why

    @property
    def ideas(self) -> list[str]:
        return self.idea.split()

    @property
    def also_needs(self) -> tuple[str, ...]:
        return self.on_paper.needs if self.on_paper else ()

    @property
    def copies(self) -> str | None:
        """The id of the value that this step only repeats, as a linear unit's output repeats its z; otherwise None."""
        return self.formula.id if isinstance(self.formula, Ref) else None


class Options(TypedDict, total=False):
    """The fields of a Step that have defaults."""

    answer: Answer
    stage: str
    group: str
    family: str
    scene: int
    replaces: str
    clues: Sequence[str]
    quiet: bool
    minor: bool


class Wording(NamedTuple):
    """How an exam asks for a step by itself: "What is {name}{qualifier}?" For a choice, `name` is the question."""

    name: str
    qualifier: str = ""


class OtherRoute(NamedTuple):
    """A valid way to the same final answer, on which some steps have other values. The steps keep their ids."""

    id: str
    words: str  # what the learner does: "subtract the largest logit first"
    sheet: Callable[[], "Worksheet"]


class Worksheet:
    """A problem's givens and steps. To build one, call `given` and `step`, and then `pose` or `finish`."""

    setting: str  # what the question states
    decimals: int | None = None  # the precision that it asks for, if it asks for one
    remark: str = ""  # on the outcome, for when the working is done
    divides_by_small_values: bool = False  # so nobody is taken to have rounded one to 0
    ask: list[Step]  # the final answer
    covered: list[Step]  # the working that leads to it
    figure: Callable[[int], Figure | None]  # by scene

    def __init__(self, room: int = 1) -> None:
        self.room = room  # for a kind with small steps: it multiplies the limits on size and on a search for pairs
        self.steps: dict[str, Step] = {}
        self.symbols: dict[str, str] = {}
        self.exact: dict[str, Decimal] = {}
        self.givens: dict[str, str] = {}  # each as it is written
        self.position: dict[str, int] = {}
        self.wanted: dict[str, Wording] = {}  # what an exam may ask; if empty, any of `ask` by its symbol
        self.stated: set[str] = set()  # the givens that the setting spells out
        self.parts = SettingParts()
        self.negligible: set[str] = set()  # givens that may be taken as 0 where it hardly shows, as Adam's ε may
        self.other_routes: list[OtherRoute] = []
        self.id_for: Callable[[str], str] = str.lower  # from an id as a user spells it
        self._terms = 0

    def given(self, id: str, symbol: str, value: Decimal, text: str = "") -> Ref:
        """Adds a given. `text` is how to write a value that no decimal can hold, such as 1/3."""
        self.exact[id], self.symbols[id] = value, symbol
        self.givens[id] = text if text and endless(value) else show(value, 17)
        return Ref(id, symbol)

    def step(
        self,
        id: str,
        symbol: str,
        meaning: str,
        idea: str,
        formula: Formula,
        *mistakes: Mistake,
        **options: Unpack[Options],
    ) -> Ref:
        return self.add(Step(id, symbol, meaning, formula, idea, mistakes, **options))

    def add(self, step: Step) -> Ref:
        self._terms += len(step.formula.needs)
        self.check_size(len(self.steps) + 1)
        try:
            value = step.formula.outcome(self.exact.__getitem__)
        except ArithmeticError:
            raise InputError(f"{step.id} has no value: it overflows, divides by 0 or takes ln 0") from None
        if isinstance(value, Decimal):
            if abs(value) > _LARGEST:
                raise InputError(f"the working diverges: {step.id} passes {show(_LARGEST)}")
            self.exact[step.id] = value
        self.position[step.id] = len(self.steps)
        self.steps[step.id], self.symbols[step.id] = step, step.symbol
        return Ref(step.id, step.symbol)

    def check_size(self, steps: int) -> None:
        most_steps, most_terms = self.room * MOST_STEPS, self.room * MOST_TERMS
        if steps > most_steps or self._terms > most_terms:
            raise InputError(f"too large: the limit is {most_steps:,} steps and {most_terms:,} terms")

    def pose(self, ask: Iterable[str], *, whole: bool = False) -> None:
        """Sets the final answer. The working is the steps that it needs or, with `whole`, every step."""
        self.ask = list(dict.fromkeys(map(self.find, ask)))
        needed = set(self.behind(self.ask))
        self.covered = [step for step in self.steps.values() if whole or step in needed]

    def finish(self, setting: str, task: str, ask: Iterable[Ref], figure: Figure | None) -> "Worksheet":
        """Poses a problem that has one figure, and whose every step is part of the working."""
        self.pose((ref.id for ref in ask), whole=True)
        self.setting = setting
        self.task = task
        self.figure = lambda _: figure
        return self

    def want(self, step: Ref | Step, name: str = "", qualifier: str = "") -> None:
        self.wanted[step.id] = Wording(name or step.symbol, qualifier)

    def differentiates(
        self, step: Ref, make: Callable[_Parts, Derivative], *parts: _Parts.args, **options: _Parts.kwargs
    ) -> None:
        """Records what a step is the derivative of, as in `differentiates(delta, Derivative, loss, z)`."""
        self.steps[step.id].derivative = partial(make, *parts, **options)

    def wording(self, step: Step) -> Wording:
        return self.wanted.get(step.id) or Wording(step.symbol)

    def state(self, *refs: Ref) -> str:
        """Writes givens as a question states them: "t = 1, η = 0.5"."""
        return ", ".join(f"{ref.symbol} = {self.quote(ref)}" for ref in refs)

    def vector(self, refs: Iterable[Ref]) -> str:
        return f"({', '.join(map(self.quote, refs))})"

    def quote(self, ref: Ref) -> str:
        """Returns a given's value as text, and records that the question states it."""
        self.stated.add(ref.id)
        return self.givens[ref.id]

    @property
    def task(self) -> str:
        """What the question wants."""
        if self.decimals is None or not any(step.answer.continuous for step in self.covered):
            return self._task
        precision = counted(self.decimals, "decimal place") if self.decimals else "a whole number"
        return f"{self._task} Round each value to {precision}."

    @task.setter
    def task(self, text: str) -> None:
        self._task = text

    @property
    def question(self) -> str:
        return f"{self.setting} {self.task}".strip()

    def find(self, name: str) -> Step:
        """Returns the step that a user means by an id. Raises InputError if there is none."""
        id = self.id_for(name.strip()).removesuffix("@1")
        if id not in self.steps:
            alike = [known for known in self.steps if known.split(".")[0] == id.split(".")[0]]
            known = alike or list(self.steps)
            listed = ", ".join(known[:8]) + (", …" if len(known) > 8 else "")
            raise InputError(f"there is no step {quoted(name)}; this problem has {listed}")
        return self.steps[id]

    def behind(self, steps: Iterable[Step], stop_at: Container[str] = (), *, on_paper: bool = False) -> list[Step]:
        """Returns the steps and all the steps that they depend on, nearest first.

        With `on_paper`, a twin that is filled in as a copy also depends on what it would be worked from.
        """
        found = list(steps)
        seen = {step.id for step in found}
        for step in found:
            needs = step.formula.needs
            if on_paper:
                needs += step.also_needs
            for id in needs:
                if id not in seen and id in self.steps and id not in stop_at:
                    seen.add(id)
                    found.append(self.steps[id])
        return found

    def neighbours(self, id: str, step: Step) -> list[str]:
        """Returns the ids that could be misread for this one: the nearby ones of its kind that are known by `step`."""
        kind, index = self._kinds[id]
        near = kind[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS + 1]

        def could_be_known(other: str) -> bool:
            if self.position.get(other, -1) < self.position[step.id]:
                return True
            group = self.steps[id].group if id in self.steps else ""  # a whole layer's z may be found before any output
            return group not in ("", step.group) and self.steps[other].group == group

        return [other for other in near if other != id and could_be_known(other)]

    def value(self, step: Step) -> Value:
        return self.exact[step.id] if step.id in self.exact else step.formula.outcome(self.exact.__getitem__)

    def written(self, id: str, value: Decimal) -> str:
        return self.givens.get(id) or show(value)

    def name(self, step: Step) -> str:
        """Returns a step's symbol, followed by its stage if another step has the same symbol."""
        recurs = not step.copies and self._symbol_counts[step.symbol] > 1
        return f"{step.symbol} ({step.stage.lower()})" if recurs else step.symbol

    @cached_property
    def asked(self) -> list[Step]:
        """The steps that a drill asks for. It never asks for the same number twice running."""
        final = set(self.ask)
        asked: list[Step] = []
        for step in self.covered:
            if (step.quiet or step.copies in self.steps) and step not in final:
                continue
            if asked and step.copies == asked[-1].id and asked[-1] not in final:
                asked.pop()
            asked.append(step)
        return asked

    @cached_property
    def short_and_exact(self) -> set[str]:
        """The ids whose value, and all that it depends on, have at most two decimals. This is exact arithmetic."""
        tidy: set[str] = set()
        for id, value in self.exact.items():
            short = decimals(value) <= 2 and not endless(value)  # e^150 has no decimals, but is not exact
            if short and (id in self.givens or tidy.issuperset(self.steps[id].formula.needs)):
                tidy.add(id)
        return tidy

    @cached_property
    def exact_sizes(self) -> set[Decimal]:
        """The numbers that are taken to be exact, and not rounded, when they appear in typed arithmetic."""
        return {abs(self.exact[id]) for id in (*self.givens, *self.short_and_exact)}

    @cached_property
    def _symbol_counts(self) -> Counter[str]:
        return Counter(step.symbol for step in self.steps.values() if not step.copies)

    @cached_property
    def _kinds(self) -> dict[str, tuple[list[str], int]]:
        """For each id, all the ids that begin with the same name, as x.1 and x.2 do, and its place among them."""
        by_name: dict[str, list[str]] = defaultdict(list)
        for id in self.exact:
            by_name[re.split("[.@#]", id, maxsplit=1)[0]].append(id)
        return {id: (kind, index) for kind in by_name.values() for index, id in enumerate(kind)}
