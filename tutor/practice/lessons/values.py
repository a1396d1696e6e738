"""A page's numbers, for one position of its sliders, and its words with those numbers in."""

import re
from collections.abc import Iterator, Mapping, Set
from decimal import Decimal
from functools import cached_property
from typing import Any

from tutor.engine.numbers import fixed, show
from tutor.engine.worksheet import Worksheet
from tutor.practice.lessons.expressions import Formulas
from tutor.practice.lessons.pages import Condition, Expression, Page
from tutor.problems.files import from_keys

PLACEHOLDER = re.compile(r"\{(?P<expression>[^{}:]+)(?::(?P<places>\d))?\}")
PLACES = 3


def formulas_of(page: Page) -> Formulas:
    in_problem = {match["expression"] for match in PLACEHOLDER.finditer(" ".join(_texts_in(page.problem)))}
    return Formulas(page.values, page.from_problem.keys(), in_problem)


def decimals_of(numbers: Mapping[str, Expression]) -> dict[str, Decimal]:
    """Returns the values that are plain numbers, as they were written and not as floats hold them."""
    return {name: Decimal(str(number)) for name, number in numbers.items() if not isinstance(number, str)}


class Values:
    def __init__(self, page: Page, formulas: Formulas, numbers: Mapping[str, Decimal]) -> None:
        self.page, self.formulas, self.numbers = page, formulas, numbers
        self._known = dict(numbers)

    def changed(self, numbers: Mapping[str, Decimal]) -> "Values":
        if unknown := numbers.keys() - self.numbers.keys():
            raise ValueError(f"{min(unknown)} is not a plain number of the page {self.page.id}, so it can't be set")
        return Values(self.page, self.formulas, {**self.numbers, **numbers})

    def __getitem__(self, name: str) -> Decimal:
        if name not in self._known:
            if definition := self.formulas.definition(name):
                self._known[name] = definition.evaluate(self.__getitem__)
            else:
                self._known[name] = self.sheet.exact[self.page.from_problem[name]]
        return self._known[name]

    def of(self, expression: Expression) -> Decimal:
        return self.formulas.parse(expression).evaluate(self.__getitem__)

    def hold(self, condition: Condition) -> bool:
        return bool(self.of(condition))

    def depends_on(self, expression: Expression, names: Set[str]) -> bool:
        return bool(names & self.formulas.sources(self.formulas.parse(expression)))

    def fill(self, text: str, hidden: Set[str] = frozenset()) -> str:
        """{z} is the value of z, {z:2} has just two decimals, and {(z)} has brackets if it is negative."""

        def written(match: re.Match[str]) -> str:
            expression, places = match["expression"], match["places"]
            if self.depends_on(expression, hidden):
                return "?"
            value = self.of(expression)
            digits = fixed(value, int(places)) if places else show(value, PLACES)
            return f"({digits})" if digits.startswith("−") and re.fullmatch(r"\([^()]*\)", expression) else digits

        return PLACEHOLDER.sub(written, text)

    @cached_property
    def sheet(self) -> Worksheet:
        """The page's problem, as a drill would work it."""
        return from_keys(self._with_numbers(self.page.problem)).build()

    def _with_numbers(self, keys: Any) -> Any:
        if isinstance(keys, dict):
            return {key: self._with_numbers(each) for key, each in keys.items()}
        if isinstance(keys, list):
            return list(map(self._with_numbers, keys))
        if isinstance(keys, str) and (match := PLACEHOLDER.fullmatch(keys)):
            value = self[match["expression"]]
            return int(value) if value == int(value) else float(value)
        return keys


def _texts_in(keys: Any) -> Iterator[str]:
    if isinstance(keys, str):
        yield keys
    elif isinstance(keys, dict | list):
        for each in keys.values() if isinstance(keys, dict) else keys:
            yield from _texts_in(each)
