"""Plain gradient descent, and what the other optimisers build on: a state that is carried from update to update."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import ClassVar, NamedTuple

from tutor.engine.answers import Number
from tutor.engine.formula import Formula, Ref
from tutor.engine.worksheet import Mistake, Worksheet
from tutor.errors import InputError, quoted
from tutor.problems.givens import MOST_NAMED, Num, give, step_id
from tutor.problems.updates import descend
from tutor.words import listed

_TINY = Decimal("0.1")  # a smaller mean of squares is marked by its figures, as its root is about to be a divisor


class Parameter(NamedTuple):
    """A value that is trained."""

    id: str  # with no time in it, such as x or w.1.2.1; its state's ids are made from this
    value: Ref  # as it stands before the update


class Place(NamedTuple):
    """Where the steps of one update go on the sheet."""

    time: int  # the number of the update, from 1
    stage: str
    scene: int = 0


class Update(NamedTuple):
    """A parameter's new value. The kind adds this step itself, under its own id and words."""

    formula: Formula
    mistakes: list[Mistake]
    idea: str


class Optimiser:
    """Adds the steps of each update to one sheet, and remembers the latest state of each parameter."""

    title: ClassVar[str] = "gradient descent"
    letters: ClassVar[tuple[str, ...]] = ()  # of the values that it carries for each parameter
    keys: ClassVar[tuple[str, ...]] = ()  # those of a problem file that it uses

    def __init__(self, sheet: Worksheet, eta: Ref, start: Mapping[str, Num]) -> None:
        self.sheet, self.eta = sheet, eta
        self._start = start
        self._given: dict[str, Ref] = {}  # each state's starting value, by an id such as v.x
        self._latest: dict[str, Ref] = {}
        self._added: dict[tuple[str, int], list[Ref]] = {}

    @property
    def has_state(self) -> bool:
        """Whether it carries values from one update to the next. Only plain descent does not."""
        return bool(self.letters)

    def look_ahead(self, parameter: Parameter, place: Place) -> Ref:
        """Returns the value at which this update's gradient is to be taken."""
        return parameter.value

    def update(self, parameter: Parameter, gradient: Ref, place: Place) -> Update:
        """Adds the steps of the parameter's state."""
        return Update(*descend(parameter.value, self.eta, gradient), "new-w")

    def stated(self) -> str:
        """Returns the question's sentences about it, or "" for plain descent.

        Call it once every update is on the sheet.
        """
        if not self.has_state:
            return ""
        constants = f" with {listed(self.constants)}" if self.constants else ""
        return f"Use {self.title}{constants}. {self.in_full('a parameter w')}"

    def in_full(self, subject: str) -> str:
        """Returns its rule, and the state that it starts from.

        Raises InputError if that has a value that no update used.
        """
        for id in self._start:
            if id not in self._given and id not in self.letters:
                known = ", ".join(list(self._given)[:6]) + (", …" if len(self._given) > 6 else "")
                raise InputError(f"state: there is no {quoted(id)}; here {self.title} carries {known}")
        return f"{self.rule(subject)} {self._beginning()}"

    @property
    def constants(self) -> list[str]:
        """Its constants, as the question states them."""
        return []

    def rule(self, subject: str) -> str:
        """Returns its rule in whole sentences. `subject` is a phrase such as "a weight w"."""
        return f"For {subject} with gradient g, {self.formulas}."

    @property
    def formulas(self) -> str:
        return "w ← w − ηg"

    def state_of(self, parameter_id: str, time: int) -> list[Ref]:
        """Returns the steps that `update` added for a parameter, in the update with this number."""
        return self._added.get((parameter_id, time), [])

    def carried(self, letter: str, parameter: Parameter) -> Ref:
        """Returns a value of the state, as the last update left it."""
        id = f"{letter}.{parameter.id}"
        if id not in self._latest:
            value = self._start.get(id, self._start.get(letter, 0))
            symbol = f"{letter}({parameter.value.symbol})"
            self._latest[id] = self._given[id] = give(self.sheet, f"{id}@0", symbol, value, f"state {id}")
        return Ref(self._latest[id].id, f"old {self._given[id].symbol}")

    def add(
        self,
        name: str,
        parameter: Parameter,
        place: Place,
        meaning: str,
        idea: str,
        formula: Formula,
        mistakes: Sequence[Mistake],
        *,
        letter: str = "",
        of_squares: bool = False,
    ) -> Ref:
        """Adds a step of the state, such as v.x. `letter` is how it is written, where that is not its name."""
        id, symbol = f"{name}.{parameter.id}", f"{letter or name}({parameter.value.symbol})"
        ref = self.sheet.step(
            step_id(id, time=place.time),
            symbol,
            meaning,
            idea,
            formula,
            *mistakes,
            stage=place.stage,
            scene=place.scene,
            group=step_id(name + ".", time=place.time),
            family=name if name in self.letters else "corrected",
            minor=name not in self.letters,
        )
        if of_squares and 0 < self.sheet.exact[ref.id] < _TINY:
            self.sheet.steps[ref.id].answer = Number(tiny=True)
        self._latest[id] = ref
        self._added.setdefault((parameter.id, place.time), []).append(ref)
        return ref

    def _beginning(self) -> str:
        not_zero = [ref for ref in self._given.values() if self.sheet.exact[ref.id]]
        if len(not_zero) > MOST_NAMED:  # a drill shows each when it is needed, and a solution lists them all
            return f"Each {' and '.join(self.letters)} starts from its given value."
        if not not_zero:
            self.sheet.stated.update(ref.id for ref in self._given.values())
            return f"At first, {' = '.join(self.letters)} = 0."
        given = list(map(self.sheet.state, not_zero))
        others = [f"every other {' and '.join(self.letters)} is 0"] if len(given) < len(self._given) else []
        return f"At first, {listed(given + others)}."
