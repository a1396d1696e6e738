"""Finds one change to the right formula that gives the typed one: a sign, a factor or a term.

Each claim is tested at the points before it is made, so it is true however the learner wrote their formula.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from tutor.engine.algebra.answer import Piece
from tutor.engine.algebra.points import value_at
from tutor.engine.algebra.space import Space
from tutor.engine.formula import Const, Formula, Neg, Product, Quotient, Ref, Sum
from tutor.engine.numbers import ONE, ZERO
from tutor.engine.trees import factors, rewritten, shape, terms, unsigned, with_parts

_LARGEST_RATIO = 100  # above and below the line
_MOST_FACTORS = 8  # of which pairs are tried


class Difference(NamedTuple):
    said: str  # follows "Your formula"
    formula: Formula  # the right formula with this change
    slip: str = ""  # its id in content/mistakes.toml, if it has one
    is_inside: bool = False  # it is made within one term or bracket


class Differences:
    def __init__(self, space: Space, right: Formula, pieces: Sequence[Piece]) -> None:
        self._space, self._right, self._pieces = space, right, pieces
        # A factor is named only with its own sign, as e^−z is not du/dz when that is −e^−z.
        self._factor_words = {shape(each.formula): each.words for each in reversed(pieces) if each.is_a_factor}
        others = (each for each in reversed(pieces) if not each.is_a_factor)
        self._term_words = {shape(unsigned(each.formula)): each.words for each in others}

    def of(self, typed: Formula) -> Difference | None:
        """Returns the simplest difference that is true of the typed formula, or None."""
        if self._space.same(typed, Const(0)) or self._space.same(self._right, Const(0)):
            return None  # 0 is any formula with a factor of 0, which says nothing
        return next((each for each in self._candidates(typed) if self._space.same(typed, each.formula)), None)

    def edits(self) -> list[Difference]:
        """Returns each way to leave out a factor or a term, or to reverse the sign of a term."""
        return list(self._left_out(self._right, lambda whole: whole))

    def _candidates(self, typed: Formula) -> Iterator[Difference]:
        right = self._right
        yield Difference("has the wrong sign", Neg(right), "sign-lost")
        edits = self.edits()
        outermost = [each for each in edits if not each.is_inside]
        yield from self._named_factors(typed)
        yield from outermost
        yield from self._scaled(typed)
        yield from (each for each in edits if each.is_inside)
        yield from self._extras(typed)
        yield from self._two_factors()
        for each in outermost:
            if each.slip == "term-dropped":
                yield Difference(f"has the wrong sign, and {each.said}", Neg(each.formula))

    def _left_out(
        self, part: Formula, put_back: Callable[[Formula], Formula], inside: str = ""
    ) -> Iterator[Difference]:
        """Yields the edits of a part, outermost first. `put_back` gives the whole formula with that part changed."""
        if not isinstance(part, Sum | Product | Neg | Quotient):
            return
        lead = f"is what you get if, in {inside}," if inside else ""

        def changing(index: int) -> Callable[[Formula], Formula]:
            return lambda new: put_back(with_parts(part, (*part.parts[:index], new, *part.parts[index + 1 :])))

        for index, each in enumerate(part.parts):
            change, named = changing(index), self._named(each, is_a_term=isinstance(part, Sum))
            if isinstance(part, Sum):
                term = self._named(unsigned(each), is_a_term=True)
                dropped = f"{lead} you leave out the term {term}" if inside else f"lacks the term {named}"
                flipped = f"{lead} you reverse the sign of" if inside else "has the wrong sign on the term"
                yield Difference(dropped, change(Const(0)), "term-dropped", bool(inside))
                yield Difference(f"{flipped} {term}", change(Neg(each)), "term-sign", bool(inside))
            elif isinstance(part, Quotient) and index:
                said = f"{lead} you do not divide by" if inside else "lacks the division by"
                yield Difference(f"{said} {named}", change(Const(1)), "term-dropped", bool(inside))
            elif isinstance(part, Product | Quotient):
                said = f"{lead} you leave out the factor" if inside else "lacks the factor"
                yield Difference(f"{said} {named}", change(Const(1)), "term-dropped", bool(inside))
        for index, each in enumerate(part.parts):
            is_a_bracket = isinstance(each, Sum)
            is_below = isinstance(part, Quotient) and index
            starts_a_part = is_a_bracket or is_below or isinstance(part, Sum)
            where = self._space.write(unsigned(each)) if starts_a_part else inside
            yield from self._left_out(each, changing(index), where)

    def _named_factors(self, typed: Formula) -> Iterator[Difference]:
        """Yields the chain rule's factors that are missing.

        One may be several factors of the formula, or cancel in it.
        """
        for piece in self._pieces:
            is_a_part = piece.is_a_factor and piece.formula.needs and shape(piece.formula) != shape(self._right)
            # Dividing by it would say nothing of the points where it is 0.
            if is_a_part and self._space.same(typed * piece.formula, self._right):
                said = f"lacks the factor {self._named(piece.formula)}"
                yield Difference(said, self._right / piece.formula, "term-dropped")

    def _scaled(self, typed: Formula) -> Iterator[Difference]:
        pairs = ((value_at(typed, point), value_at(self._right, point)) for point in self._space.points)
        value, right = next(((value, right) for value, right in pairs if value and right), (ZERO, ONE))
        if abs(right) / _LARGEST_RATIO <= abs(value) <= abs(right) * _LARGEST_RATIO:
            times = Fraction(value / right).limit_denominator(_LARGEST_RATIO)
            scaled = Const(times.numerator) * self._right / times.denominator
            yield Difference(f"is {str(times).replace('-', '−')} times the right one", scaled)

    def _extras(self, typed: Formula) -> Iterator[Difference]:
        names: list[Ref] = [name.ref for name in self._space.names.values()]
        for factor in (*(piece.formula for piece in self._pieces), *factors(unsigned(typed)), *names):
            if factor is not unsigned(typed):
                yield Difference(f"has an extra factor, {self._space.write(factor)}", self._right * factor)
        if isinstance(typed, Sum):
            for term in terms(typed):
                yield Difference(f"has an extra term, {self._space.write(term)}", Sum(self._right, term))
        for wanted in factors(unsigned(self._right))[:_MOST_FACTORS]:
            for used in factors(unsigned(typed))[:_MOST_FACTORS]:
                if wanted is not unsigned(self._right) and used is not unsigned(typed):
                    said = f"has the factor {self._space.write(used)} in place of {self._named(wanted)}"
                    yield Difference(said, self._with_factors({wanted: used}))

    def _two_factors(self) -> Iterator[Difference]:
        all_of_them = factors(unsigned(self._right))
        if len(all_of_them) <= 2:
            return
        for pair in combinations(all_of_them[:_MOST_FACTORS], 2):
            said = f"lacks the factors {' and '.join(map(self._space.write, pair))}"
            yield Difference(said, self._with_factors(dict.fromkeys(pair, Const(1))))

    def _with_factors(self, changes: dict[Formula, Formula]) -> Formula:
        """Returns the right formula with other factors. A factor that it has twice is changed once."""
        whole = unsigned(self._right)
        changed = Product(*(changes.pop(factor, factor) for factor in factors(whole)))
        return rewritten(self._right, lambda node: changed if node is whole else None)

    def _named(self, part: Formula, *, is_a_term: bool = False) -> str:
        words = self._term_words.get(shape(unsigned(part))) if is_a_term else self._factor_words.get(shape(part))
        text = self._space.write(part)
        text = f"({text})" if isinstance(part, Sum) else text
        return f"{text}, {words}" if words else text
