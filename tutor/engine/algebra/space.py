"""A problem's names and points: all that is needed to read, write and compare its formulas."""

from collections.abc import Iterator
from decimal import Context, Decimal
from functools import cached_property

from tutor.engine.algebra.functions import E
from tutor.engine.algebra.points import POINTS, Point, Sampler, agree, overflows, value_at
from tutor.engine.algebra.tokens import Lexicon, Name
from tutor.engine.formula import Call, Const, Formula, Named, Ref
from tutor.engine.notation import in_algebra
from tutor.engine.trees import rewritten
from tutor.errors import InputError

_SAMPLE_DIGITS = Context(prec=20)
_SAMPLES = 8
_NO_VALUE = Decimal("Infinity")
_FEWEST_POINTS = POINTS // 2


class Sampled(tuple[Decimal, ...]):
    """A formula as the value of a step: its numbers at a few of the points, with the formula and its text."""

    formula: Formula
    text: str


class Space:
    def __init__(self, *names: Name) -> None:
        """Each name's formula uses only the names before it."""
        self.lexicon, self._sampler = Lexicon(names), Sampler(names)
        self.names = self.lexicon.names

    @cached_property
    def points(self) -> list[Point]:
        points = self._sampler.points()
        if len(points) < _FEWEST_POINTS:
            raise InputError(
                "formulas can't be compared here, as the equations overflow or have no value for nearly all inputs"
            )
        return points

    def write(self, formula: Formula, *, stacked: bool = False) -> str:
        """Returns text that reads back as the same formula or, if it is `stacked`, text for a typesetter."""
        return in_algebra(rewritten(formula, self._spelt_out), stacked=stacked)

    def _spelt_out(self, node: Formula) -> Formula | None:
        """Rewrites e^z as exp(z), or σ as sigmoid, where e or σ is also one of the names."""
        if node is E:
            return Named("exp", Const(1), E) if self.lexicon.has("e") else Ref("", "e")
        if isinstance(node, Call) and node.name == "exp" and self.lexicon.has("e"):
            return Named("exp", rewritten(node.parts[0], self._spelt_out), node)
        if isinstance(node, Named) and node.name in ("σ", "σ′") and self.lexicon.has("σ"):
            return Named(node.name.replace("σ", "sigmoid"), rewritten(node.argument, self._spelt_out), node)
        return None

    def sample(self, formula: Formula) -> Sampled:
        values = (value_at(formula, point) for point in self.points[:_SAMPLES])
        sampled = Sampled(_NO_VALUE if value is None else _SAMPLE_DIGITS.plus(value) for value in values)
        sampled.formula, sampled.text = formula, self.write(formula)
        return sampled

    def same(self, formula: Formula, wanted: Formula) -> bool:
        """Whether the formula has the wanted one's value wherever that has a value."""
        if not any(value_at(wanted, point) is not None for point in self.points):
            return False
        return self.counterexample(formula, wanted) is None

    def counterexample(self, formula: Formula, wanted: Formula, *, gaps: bool = True) -> Point | None:
        """Returns a point where they differ, or None. With `gaps`, it is enough that the formula has no value there."""
        return next(self.counterexamples(formula, wanted, gaps=gaps), None)

    def counterexamples(self, formula: Formula, wanted: Formula, *, gaps: bool) -> Iterator[Point]:
        has_agreed = False
        for point in self.points_for(formula, wanted):
            if (right := value_at(wanted, point)) is None:
                continue
            if (value := value_at(formula, point)) is None:
                if gaps and not (has_agreed and overflows(formula, point)):
                    yield point
                continue
            has_agreed = agree(value, right)
            if not has_agreed:
                yield point

    def points_for(self, *formulas: Formula) -> Iterator[Point]:
        yield from self.points
        yield from self._sampler.more_points(formulas, self.points)
