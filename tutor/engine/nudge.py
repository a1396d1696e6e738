"""Moves the value that a gradient is taken by, and works the forward formulas again to see what else moves."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from tutor.engine.chain import Chain
from tutor.engine.formula import BySign, Call, Const, Formula, Lookup, Product, Ref, Sum
from tutor.engine.numbers import ONE, ZERO

_SHARES = [Decimal(share) for share in ("0.001", "0.01", "0.1", "0.2", "0.4", "0.6", "0.8", "1")]  # of the reach
_FIRST_SHARE = Decimal("0.01")
_REACHES = [Decimal(digit).scaleb(-places) for places in range(7) for digit in (1, "0.5", "0.2")]
_LONG = 12  # values in a formula
_MOST_SAMPLES, _LEAST_SAMPLES = 48, 4  # along the curve
_TERMS_FOR_THE_CURVE = 12_000  # over all its samples, so that a large network's curve has fewer


class Nudge(NamedTuple):
    size: Decimal
    value: Lookup  # every value after it
    change: Decimal  # in the value that is differentiated
    corners_crossed: list[Ref]  # the values, such as a ReLU's output, whose slope changed abruptly on the way
    corners_left: list[Ref]  # those that stood exactly at such a corner

    @property
    def ratio(self) -> Decimal:
        return self.change / self.size


class Nudger:
    def __init__(self, chain: Chain) -> None:
        self._chain = chain
        self.start = chain.value(chain.by.id)

    @cached_property
    def reach(self) -> Decimal:
        """The largest nudge: 1 for a value of ordinary size, and less where 1 would leave the formulas' domain."""
        scale = ONE.scaleb(max(self.start.adjusted() - 1, 0)) if self.start else ONE
        reaches = [(reach * scale).normalize() for reach in _REACHES]
        return next((reach for reach in reaches if self._can_go(-reach) and self._can_go(reach)), reaches[-1])

    @cached_property
    def sizes(self) -> list[Decimal]:
        """The nudges on offer, from the lowest to the highest. Small ones show the ratio closing in on the gradient."""
        ups = [share * self.reach for share in _SHARES]
        return [-size for size in reversed(ups)] + ups

    @property
    def first_size(self) -> Decimal:
        return _FIRST_SHARE * self.reach

    def nudge(self, size: Decimal) -> Nudge | None:
        """Returns what moving the value by `size` does, or None if a formula then has no value."""
        chain = self._chain
        try:
            value = self._moved(size)
            tests = [(ref, before, test.evaluate(value)) for ref, test, before in self._corners]
        except ArithmeticError:
            return None
        crossed = dict.fromkeys(ref for ref, before, after in tests if before * after < 0)
        left = dict.fromkeys(ref for ref, before, after in tests if after and not before)
        return Nudge(size, value, value(chain.of.id) - chain.value(chain.of.id), list(crossed), list(left))

    @cached_property
    def curve(self) -> list[tuple[Decimal, Decimal]]:
        """The differentiated value against the nudged one, over the whole reach. Empty if it would be too slow."""
        terms = sum(len(link.formula.needs) for link in self._chain.links.values())
        samples = min(_TERMS_FOR_THE_CURVE // max(2 * terms, 1) * 2, _MOST_SAMPLES)  # even, so that one is the start
        if samples < _LEAST_SAMPLES:
            return []
        points = []
        for index in range(samples + 1):
            size = self.reach * (2 * index - samples) / samples
            with suppress(ArithmeticError):
                points.append((self.start + size, self._moved(size)(self._chain.of.id)))
        return points

    def _moved(self, size: Decimal) -> Lookup:
        values = self._values_before | {self._chain.by.id: self.start + size}
        for id, formula in self._formulas.items():
            values[id] = formula.evaluate(values.__getitem__)
        return values.__getitem__

    @cached_property
    def _values_before(self) -> dict[str, Decimal]:
        chain = self._chain
        named = {chain.of.id}.union(*(link.formula.needs for link in chain.links.values()))
        return {id: chain.value(id) for id in named}

    @cached_property
    def _formulas(self) -> dict[str, Formula]:
        return {id: self._shortened(link.formula) for id, link in self._chain.links.items()}

    def _shortened(self, formula: Formula) -> Formula:
        """Returns the formula with the unmoved terms of a long sum added up once. A penalty may have thousands."""
        chain = self._chain
        if len(formula.needs) < _LONG or not isinstance(formula, Sum | Product):
            return formula
        if isinstance(formula, Product):
            return Product(*map(self._shortened, formula.parts))
        still, moving = ZERO, []
        for term in formula.parts:
            if chain.refs.keys().isdisjoint(term.needs):
                still += term.evaluate(chain.value)
            else:
                moving.append(self._shortened(term))
        return Sum(*moving, Const(still))

    def _can_go(self, size: Decimal) -> bool:
        if self._chain.asked.by_a_probability and not 0 < self.start + size < 1:
            return False
        try:
            self._moved(size)
        except ArithmeticError:
            return False
        return True

    @cached_property
    def _corners(self) -> list[tuple[Ref, Formula, Decimal]]:
        """Each value that has a corner, the formula that is 0 at that corner, and what it is before the nudge."""
        chain = self._chain
        return [
            (chain.refs[id], test, test.evaluate(chain.value))
            for id, formula in self._formulas.items()
            for test in _corner_tests(formula, chain.value)
        ]


def _corner_tests(formula: Formula, lookup: Lookup) -> Iterator[Formula]:
    waiting = [formula]
    while waiting:
        node = waiting.pop()
        if isinstance(node, BySign):
            yield node.parts[0]
            waiting += [node.parts[0], node.branch(node.parts[0].evaluate(lookup))]
        elif isinstance(node, Call) and node.name == "abs":
            yield node.parts[0]
            waiting += node.parts
        elif not (isinstance(node, Call) and isinstance(node.parts[0], BySign)):  # ln(1 − y), worked in two equal ways
            waiting += node.parts
