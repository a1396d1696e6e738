"""Formulas as small expression trees, built with Python's own operators."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import lru_cache, reduce
from math import prod

from tutor.engine.numbers import ONE, ZERO, Value

Lookup = Callable[[str], Decimal]

_CANCELLED = Decimal("1e-24")  # of the terms' size; a smaller result is only their rounding, and is 0
_LARGEST_ANGLE = 10**9


class Formula:
    __slots__ = ("_needs", "parts")
    _needs: tuple[str, ...] | None

    def __init__(self, *parts: Formula) -> None:
        self.parts = parts
        self._needs = None

    def combine(self, operands: Sequence[Decimal]) -> Decimal:
        """Returns this node's value, given the values of its parts."""
        raise NotImplementedError

    def evaluate(self, lookup: Lookup) -> Decimal:
        """Raises ArithmeticError where the formula has no value."""
        parts = self.parts
        if len(parts) == 2:  # most nodes; a search evaluates so many that building a list for each is worth saving
            return self.combine((parts[0].evaluate(lookup), parts[1].evaluate(lookup)))
        if len(parts) == 1:
            return self.combine((parts[0].evaluate(lookup),))
        return self.combine([part.evaluate(lookup) for part in parts])

    def outcome(self, lookup: Lookup) -> Value:
        """Returns the value as an answer. Unlike an operand, an answer may be several numbers."""
        return self.evaluate(lookup)

    @property
    def needs(self) -> tuple[str, ...]:
        """The ids of the givens and steps that it names."""
        if self._needs is None:
            self._needs = tuple({name: None for part in self.parts for name in part.needs})
        return self._needs

    def __add__(self, other: Formula | int) -> Formula:
        return Sum(*_terms_of(self), *_terms_of(_formula(other)))

    def __radd__(self, other: int) -> Formula:
        return Const(other) + self

    def __sub__(self, other: Formula | int) -> Formula:
        return self + Neg(_formula(other))

    def __rsub__(self, other: int) -> Formula:
        return Const(other) - self

    def __neg__(self) -> Formula:
        return Neg(self)

    def __mul__(self, other: Formula | int) -> Formula:
        return Product(self, _formula(other))

    def __rmul__(self, other: int) -> Formula:
        return Const(other) * self

    def __truediv__(self, other: Formula | int) -> Formula:
        return Quotient(self, _formula(other))

    def __rtruediv__(self, other: int) -> Formula:
        return Const(other) / self

    def __pow__(self, other: Formula | int) -> Formula:
        return Power(self, _formula(other))


class Const(Formula):
    __slots__ = ("text", "value")

    def __init__(self, value: Decimal | int, text: str = "") -> None:
        super().__init__()
        self.value, self.text = Decimal(value), text

    def evaluate(self, lookup: Lookup) -> Decimal:
        return self.value


class Ref(Formula):
    """A given or a step, and the symbol that stands for it."""

    __slots__ = ("id", "symbol")

    def __init__(self, id: str, symbol: str) -> None:
        self.parts = ()
        self._needs = (id,)
        self.id = id
        self.symbol = symbol

    def evaluate(self, lookup: Lookup) -> Decimal:
        return lookup(self.id)


class Sum(Formula):
    __slots__ = ()

    def combine(self, operands: Sequence[Decimal]) -> Decimal:
        result = sum(operands, ZERO)
        # 3 × (1/3) − 1 is a tie, whatever the last digit of 1/3 leaves over. Terms that cancel include a positive one.
        return ZERO if abs(result) < max(operands) * _CANCELLED else result


class Neg(Formula):
    __slots__ = ()

    def combine(self, operands: Sequence[Decimal]) -> Decimal:
        return -operands[0]


class Product(Formula):
    __slots__ = ()

    def combine(self, operands: Sequence[Decimal]) -> Decimal:
        return prod(operands, start=ONE)


class Quotient(Formula):
    __slots__ = ()

    def combine(self, operands: Sequence[Decimal]) -> Decimal:
        return operands[0] / operands[1]


class Power(Formula):
    __slots__ = ()

    def combine(self, operands: Sequence[Decimal]) -> Decimal:
        return _finite(operands[0] ** operands[1])


class Call(Formula):
    """One of the exam calculator's functions."""

    __slots__ = ("name",)

    def __init__(self, name: str, argument: Formula) -> None:
        super().__init__(argument)
        self.name = name

    def combine(self, operands: Sequence[Decimal]) -> Decimal:
        return _call(self.name, operands[0])


class BySign(Formula):
    """A conditional, which takes one of three branches by the sign of its test. To compare a with b, test a − b."""

    __slots__ = ()

    def __init__(self, test: Formula, below: Formula | int, at: Formula | int, above: Formula | int) -> None:
        super().__init__(test, _formula(below), _formula(at), _formula(above))

    def branch(self, test: Decimal) -> Formula:
        _, below, at, above = self.parts
        if test > 0:
            return above
        return below if test < 0 else at

    def evaluate(self, lookup: Lookup) -> Decimal:
        return self.branch(self.parts[0].evaluate(lookup)).evaluate(lookup)


class Named(Formula):
    """A formula that is written as a function of its argument, such as ReLU(z)."""

    __slots__ = ("argument", "name")

    def __init__(self, name: str, argument: Formula, body: Formula) -> None:
        super().__init__(body)
        self.name, self.argument = name, argument

    def combine(self, operands: Sequence[Decimal]) -> Decimal:
        return operands[0]


class Several(Formula):
    """The parts of one answer, such as a shape. No later step can build on it."""

    __slots__ = ()

    def outcome(self, lookup: Lookup) -> Value:
        return tuple(part.evaluate(lookup) for part in self.parts)


def total(terms: Iterable[Formula]) -> Formula:
    flat = [part for term in terms for part in _terms_of(term)]
    if not flat:
        return Const(0)
    return Sum(*flat) if len(flat) > 1 else flat[0]


def dot(these: Iterable[Formula], those: Iterable[Formula]) -> Formula:
    return total(a * b for a, b in zip(these, those, strict=True))


def largest(values: Sequence[Formula]) -> Formula:
    return Named("max", Several(*values), reduce(lambda a, b: BySign(Sum(a, -b), b, a, a), values))


def smallest(values: Sequence[Formula]) -> Formula:
    return Named("min", Several(*values), reduce(lambda a, b: BySign(Sum(a, -b), a, a, b), values))


def _terms_of(formula: Formula) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, Sum) else (formula,)


def _formula(value: Formula | int) -> Formula:
    return value if isinstance(value, Formula) else Const(value)


def _finite(value: Decimal) -> Decimal:
    if not value.is_finite():  # decimal gives ln 0 and 0⁻¹ as infinities, without complaint
        raise ZeroDivisionError
    return value


def _tanh(z: Decimal) -> Decimal:
    decay = (-2 * abs(z)).exp()
    return ((1 - decay) / (1 + decay)).copy_sign(z)


PI = Const(Decimal("3.141592653589793238462643383"), "π")


def _sin(angle: Decimal) -> Decimal:
    """Returns the sine of an angle in radians. Raises ArithmeticError if the angle is too large to place."""
    if abs(angle) > _LARGEST_ANGLE:
        raise OverflowError
    half_turns = round(angle / PI.value)
    x = angle - half_turns * PI.value
    term = result = x if abs(x) > abs(angle) * _CANCELLED else ZERO  # sin π is 0, whatever the last digit of π leaves
    for power in range(3, 35, 2):
        term *= -x * x / (power * (power - 1))
        result += term
    return -result if half_turns % 2 else result


FUNCTIONS: dict[str, Callable[[Decimal], Decimal]] = {
    "exp": Decimal.exp,
    "ln": Decimal.ln,
    "log10": Decimal.log10,
    "log2": lambda x: x.ln() / Decimal(2).ln(),
    "sqrt": Decimal.sqrt,
    "tanh": _tanh,
    "abs": abs,
    "sin": _sin,
    "cos": lambda angle: _sin(angle + PI.value / 2) if angle else ONE,
}

HALF = Const(Decimal("0.5"), "½")


@lru_cache(maxsize=4096)  # diagnosis reworks the same exponentials many times over
def _call(name: str, argument: Decimal) -> Decimal:
    return _finite(FUNCTIONS[name](argument))
