"""The grammar of typed arithmetic. Imported on first need, as lark is slow to load."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cache

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from tutor.engine.formula import (
    BySign,
    Call,
    Const,
    Formula,
    Named,
    Neg,
    Power,
    Product,
    Quotient,
    Ref,
    Sum,
    largest,
    smallest,
)
from tutor.engine.numbers import in_range
from tutor.engine.trees import size
from tutor.errors import InputError, quoted

_GRAMMAR = r"""
?sum: product | sum "+" product -> add | sum "-" product -> subtract
?product: signed | product "*" signed -> multiply | product "/" signed -> divide
?signed: run | "-" signed -> negate | "+" signed
?run: factor | run factor -> adjoin
?factor: power | FUNCTION bare -> call
?bare: simple | "-" simple -> negate | simple "^" exponent -> raised
?simple: number | "e" -> euler | VARIABLE -> variable
?power: atom | atom "^" exponent -> raised | atom "%" -> percent
?exponent: power | "-" exponent -> negate | "+" exponent
?atom: simple | "(" sum ")" -> bracket | FUNCTION "(" sum ")" -> call
    | ACTIVATION "(" sum ("," sum)* ")" -> activation
number: NUMBER
FUNCTION: "exp" | "ln" | "log10" | "log2" | "sqrt" | "tanh" | "abs" | "sin" | "cos"
ACTIVATION: "max" | "min" | "relu" | "sigmoid" | "step"
VARIABLE: /\$\d+/
NUMBER: /(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/
%ignore " "
"""

_E = Call("exp", Const(1))
_MOST_COMPARED = 5
_MOST_NODES = 1000  # in a max, min or relu; each repeats its arguments, so nesting them multiplies the size


class _Adjoined(Product):
    """A product with no sign, as in 2(3)."""


@v_args(inline=True)
class _Build(Transformer[Token, Formula]):
    add, multiply, adjoin, negate = Sum, Product, _Adjoined, Neg

    def number(self, digits: Token) -> Formula:
        value = in_range(Decimal(digits))
        # A decimal may be a shortened value, so it stays a name whose effect can be measured.
        return Ref(str(digits), str(digits)) if "." in digits else Const(value)

    def variable(self, mark: Token) -> Formula:
        return Ref(str(mark), str(mark))

    def euler(self) -> Formula:
        return _E

    def raised(self, base: Formula, power: Formula) -> Formula:
        return Call("exp", power) if base is _E else Power(base, power)

    def subtract(self, left: Formula, right: Formula) -> Formula:
        return Sum(left, Neg(right))

    def divide(self, above: Formula, below: Formula) -> Formula:
        if isinstance(below.parts[0] if isinstance(below, Neg) else below, _Adjoined):
            raise InputError("a/b(c) could mean (a/b)×c or a/(b×c). Add brackets to say which.")
        return Quotient(above, below)

    def bracket(self, inside: Formula) -> Formula:
        return Product(*inside.parts) if isinstance(inside, _Adjoined) else inside

    def percent(self, amount: Formula) -> Formula:
        return amount / 100

    def call(self, name: Token, argument: Formula) -> Formula:
        return Call(str(name), argument)

    def activation(self, name: Token, *arguments: Formula) -> Formula:
        if name in ("max", "min"):
            return _extreme(name, arguments)
        if len(arguments) > 1:
            raise InputError(f"{name} takes one value, as in {name}(w).")
        z = arguments[0]
        if name == "sigmoid":
            return _not_too_large(Named("σ", z, 1 / (1 + Call("exp", -z))))
        if name == "step":
            return _not_too_large(Named("step", z, BySign(z, 0, 1, 1)))
        return _not_too_large(Named("ReLU", z, BySign(z, 0, 0, z)))


def _extreme(name: str, arguments: Sequence[Formula]) -> Formula:
    if not 2 <= len(arguments) <= _MOST_COMPARED:
        raise InputError(f"{name} takes from 2 to {_MOST_COMPARED} values, as in {name}(0, w).")
    return _not_too_large(largest(arguments) if name == "max" else smallest(arguments))


def _not_too_large(formula: Formula) -> Formula:
    if size(formula) > _MOST_NODES:
        raise InputError("Too many of max, min, relu and sigmoid are inside one another.")
    return formula


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr", transformer=_Build())


def parse(text: str) -> Formula:
    """Returns the formula in tidied text. Each decimal, and each variable such as $0, is a Ref with that id."""
    try:
        formula = _parser().parse(text)
    except UnexpectedInput as error:
        if getattr(getattr(error, "token", None), "type", "") == "$END":
            raise InputError(f"That is not finished: a number should follow {quoted(text[-6:])}.") from None
        raise InputError(f"I can't read the part that starts at {quoted(text[error.pos_in_stream :], 12)}.") from None
    assert isinstance(formula, Formula)
    return formula
