"""The chain rule, written out: the factors along each path, their product, and the sum over the paths."""

from collections.abc import Sequence
from decimal import Decimal
from math import prod
from typing import NamedTuple

from rich.text import Text

from tutor.engine.chain import MOST_PATHS, Chain, Factor, Path
from tutor.engine.formula import Ref
from tutor.engine.notation import in_symbols
from tutor.engine.numbers import ONE, ZERO, same, show
from tutor.practice.why import Why
from tutor.ui.text import fitted, unbroken, wrap
from tutor.ui.widgets.why.formula import shortened
from tutor.words import listed

_ENDS = 4  # factors at each end of a path that is too long to write out
_MOST_LETTERS = 5  # of the values that are not in the question, those that are defined


class _Written(NamedTuple):
    """A factor as it is written."""

    name: str
    formula: str
    number: str


def listed_paths(why: Why) -> list[Path]:
    """Returns the paths to write out.

    Of many, it keeps those that count for most or, before the numbers may be seen, the first ones.
    """
    paths = why.chain.paths if why.chain else []
    places = list(range(len(paths)))
    if why.is_open:
        places.sort(key=lambda place: -abs(paths[place].product))
    return [paths[place] for place in sorted(places[:MOST_PATHS])]


def rate(upper: Ref, lower: Ref) -> str:
    """Writes a derivative, such as ∂L/∂y."""
    above, below = (f"({ref.symbol})" if set(ref.symbol) & set(" ^") else ref.symbol for ref in (upper, lower))
    return f"∂{above}/∂{below}"


def gives(text: str, value: Decimal) -> str:
    """Returns = if the text is exactly the value, and ≈ if it is rounded."""
    return "=" if same(Decimal(text.replace("−", "-")), value) else "≈"


class Paths:
    def __init__(self, why: Why) -> None:
        assert why.chain
        self._why = why
        self._chain = why.chain
        self.listed = listed_paths(why)

    def all(self, width: int, lit: Path | None = None) -> list[Text]:
        lines = wrap(self._introduction(), width)
        for path in self.listed:
            lines += [Text(), *self._path(path, width, is_lit=lit is None or path is lit)]
        return [*lines, Text(), *self._sum(width), *self._notes(self.listed, width), *self._reuse(width)]

    def one(self, path: Path | None, width: int) -> list[Text]:
        """Writes out a single path and the sum, for a small screen."""
        if not path:
            return self.all(width)
        return self._path(path, width, is_lit=True) + self._sum(width) + self._notes([path], width)

    def _introduction(self) -> str:
        chain = self._chain
        by, of, count = chain.by.symbol, chain.of.symbol, chain.path_count
        if not count:
            return f"No path leads from {by} to {of}, so a change in {by} leaves {of} as it is."
        if count == 1 and self._why.nodes_with_several_uses:
            return f"The uses of {by} are all in one formula, so they share one path to {of}."
        if count == 1:
            return f"One path leads from {by} to {of}. By the chain rule, you multiply the factors along it."
        grouped = " Paths that begin alike are taken together." if count > len(chain.paths) else ""
        return f"{_count(count)} paths lead from {by} to {of}. Multiply along each one, and then add.{grouped}"

    def _path(self, path: Path, width: int, *, is_lit: bool) -> list[Text]:
        names = [self._chain.by.symbol, *(factor.upper.symbol for factor in path.factors)]
        if len(path.factors) > 2 * _ENDS + 1:
            names[_ENDS:-_ENDS] = ["…"]
        if path.size > 1:
            names.insert(-1, "…")
        title = "Path" if len(self._chain.paths) == 1 else f"Path {self.listed.index(path) + 1}"
        if self._chain.path_count > len(self._chain.paths):  # they are in groups, so each is named by its size
            title = f"{_count(path.size)} paths" if path.size > 1 else "1 path"
        lines = wrap(" → ".join(map(unbroken, names)), width, "lit" if is_lit else "", Text(f"{title}: ", "muted"))
        if not path.factors:
            return lines + wrap("These are the same value, so the slope is 1.", width, lead=Text("  "))
        factors, product = self._factors(path), self._product(path)
        in_columns = _in_columns(factors, product, width) if factors[1:] else []
        return lines + (in_columns or _in_rows(factors, product, width))

    def _factors(self, path: Path) -> list[_Written]:
        factors = list(path.factors)
        if len(factors) <= 2 * _ENDS + 1:
            return list(map(self._factor, factors))
        middle = factors[_ENDS:-_ENDS]
        number = self._number(prod((each.value for each in middle), start=ONE))
        between = _Written("…", f"{len(middle)} more factors", number)
        return [*map(self._factor, factors[:_ENDS]), between, *map(self._factor, factors[-_ENDS:])]

    def _factor(self, factor: Factor) -> _Written:
        chain, name = self._chain, rate(factor.upper, factor.lower)
        if factor.paths > 1:
            return _Written(name, f"sum of {_count(factor.paths)} paths", self._number(factor.value))
        formula = shortened(in_symbols(chain.formula(factor), chain.value))
        number = self._number(factor.value)
        if self._is_the_answer and not self._why.is_open:
            formula = "" if formula == show(factor.value) else formula
            number = "?"
        name += " direct" if chain.is_a_short_cut(factor) else ""
        return _Written(name, "" if formula == number else formula, number)

    @property
    def _is_the_answer(self) -> bool:
        """Whether there is only one factor in all."""
        return self._chain.path_count == 1 and len(self.listed[0].factors) == 1

    def _number(self, value: Decimal) -> str:
        return show(value) if self._why.chain_has_numbers else "?"

    def _result(self, value: Decimal) -> str:
        """Returns the value with its sign, = or ≈."""
        text = self._once_done(value)
        return f"{gives(text, value)} {text}" if self._may_tell_results else f"= {text}"

    def _once_done(self, value: Decimal) -> str:
        return show(value) if self._may_tell_results else "?"

    @property
    def _may_tell_results(self) -> bool:
        """Products and sums are held back until the step is done."""
        return self._why.is_open and self._why.chain_has_numbers

    def _product(self, path: Path) -> str:
        return self._result(path.product) if path.factors[1:] else ""

    def _sum(self, width: int) -> list[Text]:
        chain, symbol = self._chain, self._why.step.symbol
        left_out = [path for path in chain.paths if not any(path is each for each in self.listed)]
        terms = [self._once_done(path.product) for path in self.listed]
        if left_out:
            rest = self._once_done(sum((path.product for path in left_out), ZERO))
            terms.append(f"{rest} from the other {_count(sum(path.size for path in left_out))} paths")
        added = " + ".join(_bracketed(term) if place else term for place, term in enumerate(terms))
        if chain.asked.negated:
            said = f"This δ is minus the {'sum' if terms[1:] else 'product'}: "
            working = f"= −({added}) " if terms else ""
        else:
            said, working = ("Add the paths: ", f"= {added} ") if terms[1:] else ("So ", "")
        result = self._result(-chain.total if chain.asked.negated else chain.total)
        lines = wrap(f"{said}{symbol} {working}{result}", width)
        lines[-1].stylize("lit", max(len(lines[-1]) - len(result) + 2, 0))
        return lines

    def _notes(self, paths: Sequence[Path], width: int) -> list[Text]:
        notes = [self._letters(paths), self._chain.asked.note, *self._several_uses(paths)]
        if self._why.chain_has_numbers and (self._why.is_open or not self._is_the_answer):
            notes += dict.fromkeys(_why_it_is_zero(self._chain, path) for path in paths)
        if any(self._chain.is_a_short_cut(each) for path in paths for each in path.factors[-_ENDS:]):
            notes.append("A direct factor counts only that one link, and not the longer way round.")
        return wrap(" ".join(filter(None, notes)), width, "muted")

    def _several_uses(self, paths: Sequence[Path]) -> list[str]:
        by, first_nodes = self._chain.by.symbol, {id for path in paths for id in path.ids[1:2]}
        return [
            f"The formula for {node.symbol} uses {by} more than once, so its factor is the sum of a slope for each use."
            for node in self._why.nodes_with_several_uses
            if node.id in first_nodes
        ]

    def _reuse(self, width: int) -> list[Text]:
        """Says why the step's own formula is so short: the ends of the paths have been multiplied out already."""
        why, chain = self._why, self._chain
        used = (why.sheet.steps[id] for id in why.needs if id in why.sheet.steps)
        ends = ((step.symbol, step.derivative()) for step in used if step.derivative)
        onward = [(name, end) for name, end in ends if end.by.id in chain.links and end.of.id in chain.links]
        if not onward:
            return []
        name, end = onward[0]
        sign = "−" if end.negated else ""
        said = f"From {end.by.symbol} to {end.of.symbol}, the chain rule gives {sign}{name}."
        others = ", and others like it," if onward[1:] else ""
        return wrap(f"{said} The formula uses {name}{others} in place of those factors.", width, "muted")

    def _letters(self, paths: Sequence[Path]) -> str:
        """Defines the values on the paths that the question does not name."""
        chain, passed = self._chain, {id for path in paths for id in path.ids}
        links = [link for link in chain.asked.links if link.value.id in passed - chain.sheet.exact.keys()]
        if len(links) > _MOST_LETTERS:
            return ""
        defined = [f"{link.value.symbol} = {shortened(in_symbols(link.formula, chain.value))}" for link in links]
        return f"Here {listed(defined)}." if defined else ""


def _why_it_is_zero(chain: Chain, path: Path) -> str:
    zero = next((factor for factor in path.factors if not factor.value), None)
    if not zero:
        return ""
    upper, lower = zero.upper, zero.lower
    is_an_activation = zero.paths == 1 and chain.links[upper.id].slope is not None
    if is_an_activation and not chain.value(upper.id) and chain.value(lower.id) < 0:
        return f"The unit {upper.symbol} is inactive: its z is below 0, so its slope is 0 and it passes no gradient."
    if is_an_activation and not chain.value(lower.id):
        return f"The unit {upper.symbol} is at its corner, z = 0, where this problem takes its slope as 0."
    return f"{rate(upper, lower)} is 0, and one factor of 0 makes the whole product 0." if path.factors[1:] else ""


def _in_columns(factors: Sequence[_Written], product: str, width: int) -> list[Text]:
    """Writes each factor's formula and number under its name, as on paper. It gives no lines if that is too wide."""
    rows = [Text("  "), Text("  "), Text("  ")]
    for place, factor in enumerate(each._replace(number=_bracketed(each.number)) for each in factors):
        column = max(map(len, factor))
        for row, text, style, times in zip(rows, factor, ("", "muted", "strong"), "× ×", strict=True):
            row.append(f"  {times}  " if place else "", "muted")
            row.append(text.center(column), style)
    rows[-1].append(f"  {product}" if product else "", "accent")
    if rows[-1].cell_len > width:
        return []
    return rows if any(factor.formula for factor in factors) else rows[::2]


def _in_rows(factors: Sequence[_Written], product: str, width: int) -> list[Text]:
    names = max(len(factor.name) for factor in factors)
    lines = list[Text]()
    for name, formula, number in factors:
        lead = Text(f"  {name:{names if names + 22 <= width else 0}} ")
        row = Text.assemble(lead, (f"= {formula} " if formula else "", "muted"), "= ", (number, "strong"))
        if row.cell_len <= width:
            lines.append(row)
        else:
            lines += [fitted(lead, width), *wrap(row.plain[len(lead) :], width, lead=Text("    "))]
    if product:
        numbers = " × ".join(_bracketed(factor.number) for factor in factors)
        lines += wrap(f"{numbers} {product}", width, "accent", Text("  "))
    return lines


def _bracketed(number: str) -> str:
    return f"({number})" if number.startswith("−") else number


def _count(paths: int) -> str:
    return f"{paths:,}" if paths < 10**12 else f"about {Decimal(paths):.1e}".replace("+", "")
