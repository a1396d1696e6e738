"""A gradient by the chain rule: over each use of a value, add the gradient that arrives times the local slope."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from tutor.engine.formula import PI, Const, Formula, Neg, Product, Quotient, Ref, Sum, total
from tutor.engine.numbers import decimals
from tutor.engine.symbols import bracketed
from tutor.engine.trees import factors, shape
from tutor.engine.worksheet import Mistake
from tutor.problems.graph.slopes import Factor

_FEW_USES = 6  # among more, some mistake at one of them would fit almost any slip
# These fit at any node, so where they give the same value as a mistake of the node's own, that one is named first.
_LAST_RESORTS = ("slope-dropped", "chain-rule-missed", "upstream-dropped", "value-for-gradient")


class Use(NamedTuple):
    """One place where a value stands in a node's formula."""

    node: Ref
    upstream: Ref | None  # that node's gradient; the output has none
    slopes: Sequence[Factor]

    def term(self, slopes: Iterable[Formula] | None = None) -> Formula:
        local = _multiplied((factor.formula for factor in self.slopes) if slopes is None else slopes)
        if not self.upstream:
            return local
        return Product(bracketed(self.upstream), *factors(local))


def gradient(uses: Sequence[Use]) -> Formula:
    formula = total(use.term() for use in uses)
    return Sum(formula) if isinstance(formula, Ref) else formula  # a bare name would be filled in, and not asked


def idea_for(uses: Sequence[Use]) -> str:
    """Returns the key of a gradient's first hint."""
    if not uses:
        return "graph-unused"
    if len(uses) > 1:
        return "graph-paths"
    return "graph-chain" if uses[0].upstream else "graph-local"


def mistakes_in(uses: Sequence[Use], value: Ref) -> Iterator[Mistake]:
    """Returns the mistakes in the gradient for `value`. None comes twice, as a search for two tries each pair."""
    first: dict[tuple[str, str, str], Mistake] = {}
    for mistake in _every_mistake(uses, value):
        first.setdefault((mistake.id, mistake.case, shape(mistake.formula)), mistake)
    return iter(sorted(first.values(), key=lambda mistake: mistake.id in _LAST_RESORTS))


def _every_mistake(uses: Sequence[Use], value: Ref) -> Iterator[Mistake]:
    terms = [use.term() for use in uses]
    if 1 < len(uses) <= _FEW_USES:
        yield from (Mistake("path-missed", term) for term in terms)
        if len(uses) > 2:
            for index, use in enumerate(uses):
                others = total(terms[:index] + terms[index + 1 :])
                yield Mistake("path-missed", others, "one", node=use.node.symbol)
        yield Mistake("paths-multiplied", Product(*terms))
    if len(uses) <= _FEW_USES:
        each_use = [list(_mistakes_along(use)) for use in uses]
        yield from _at_every_use(each_use, terms)
        for index, found in enumerate(each_use):
            for mistake in found:
                formula = total([*terms[:index], mistake.formula, *terms[index + 1 :]])
                yield Mistake(mistake.id, formula, mistake.case, **mistake.facts)
    yield Mistake("value-for-gradient", value, "node", node=value.symbol)


def _mistakes_along(use: Use) -> Iterator[Mistake]:
    right = [factor.formula for factor in use.slopes]
    for index, factor in enumerate(use.slopes):
        for mistake in factor.mistakes():
            formula = use.term([*right[:index], mistake.formula, *right[index + 1 :]])
            yield Mistake(mistake.id, formula, mistake.case, **mistake.facts)
        if factor.is_a_function and right[index + 1 :]:
            yield Mistake("chain-rule-missed", use.term(right[: index + 1]))
    if use.upstream:
        if right:
            yield Mistake("slope-dropped", use.upstream, "local", node=use.node.symbol)
        yield Mistake("upstream-dropped", _multiplied(right), upstream=use.upstream.symbol)
        as_value = use._replace(upstream=use.node).term()
        yield Mistake("value-for-gradient", as_value, "upstream", node=use.node.symbol, upstream=use.upstream.symbol)


def _at_every_use(each_use: Sequence[Sequence[Mistake]], terms: Sequence[Formula]) -> Iterator[Mistake]:
    """Yields each mistake as a habit, which is made at every use where it can be made."""
    by_kind = [{(mistake.id, mistake.case): mistake for mistake in reversed(found)} for found in each_use]
    for kind in dict.fromkeys((mistake.id, mistake.case) for found in each_use for mistake in found):
        first = next(found[kind] for found in by_kind if kind in found)
        wrong = (found[kind].formula if kind in found else term for found, term in zip(by_kind, terms, strict=True))
        habit = Mistake(first.id, total(wrong), first.case, **first.facts)
        habit.is_a_habit = True
        yield habit


def _multiplied(slopes: Iterable[Formula]) -> Formula:
    """Returns the product, with its numbers gathered at the front.

    So the 2 of a square cancels a ½, and y·(1/p) becomes y/p.
    """
    number, rest, below = Fraction(1), [], []
    for factor in (factor for slope in slopes for factor in factors(slope)):
        while isinstance(factor, Neg):
            number, factor = -number, factor.parts[0]
        if (plain := _as_a_fraction(factor)) is not None:
            number *= plain
        elif isinstance(factor, Quotient) and _as_a_fraction(factor.parts[0]) == 1:
            below.append(factor.parts[1])
        else:
            rest.append(factor)
    if abs(number) != 1 or not rest:
        size = Decimal(abs(number.numerator)) / number.denominator
        is_short = decimals(size) <= 6 or number.denominator > 1000
        rest.insert(0, Const(size) if is_short else Const(abs(number.numerator)) / number.denominator)
    product = _product(rest) / _product(below) if below else _product(rest)
    return Neg(product) if number < 0 else product


def _product(parts: Sequence[Formula]) -> Formula:
    return parts[0] if len(parts) == 1 else Product(*parts)


def _as_a_fraction(formula: Formula) -> Fraction | None:
    match formula, formula.parts:
        case Const(value=value), _ if formula is not PI:
            return Fraction(value)
        case Quotient(), (Const(value=above), Const(value=below)) if below and PI not in formula.parts:
            return Fraction(above) / Fraction(below)
    return None
