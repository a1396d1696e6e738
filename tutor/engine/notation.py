"""Writes a formula out, in symbols or with the numbers in.

A screen gets one line of text. With `stacked`, the text is for a typesetter: the two parts of a fraction, an exponent
and the inside of a root or of |x| each stand between OPEN and CLOSE, which are never printed, and so need no brackets.
"""

import re
from collections.abc import Callable
from decimal import Decimal
from enum import IntEnum

from tutor.engine.formula import (
    BySign,
    Call,
    Const,
    Formula,
    Lookup,
    Named,
    Neg,
    Power,
    Product,
    Quotient,
    Ref,
    Several,
    Sum,
)
from tutor.engine.numbers import show, superscript
from tutor.engine.trees import factors

OPEN, CLOSE = "⦃", "⦄"
_FUNCTION_NAMES = {"log10": "log₁₀", "log2": "log₂", "sqrt": "√"}


class _Binds(IntEnum):
    """How tightly a piece of text holds together, which decides its brackets."""

    SUM = 0
    SIGNED = 1
    QUOTIENT = 2
    PRODUCT = 3
    POWER = 4
    ATOM = 5


class _Writer:
    def __init__(self, lookup: Lookup, leaf: Callable[[Ref], tuple[str, _Binds]], times: str, stacked: bool) -> None:
        self.lookup, self.leaf, self.times, self.stacked = lookup, leaf, times, stacked

    def text(self, formula: Formula, at_least: _Binds = _Binds.SUM) -> str:
        text, binds = self.piece(formula)
        return text if binds >= at_least else f"({text})"

    def piece(self, formula: Formula) -> tuple[str, _Binds]:
        parts = formula.parts
        match formula:
            case Const():
                return self.held_together(*_number(formula.text or show(formula.value)))
            case Ref():
                return self.held_together(*self.leaf(formula))
            case Sum():
                return self.text(parts[0]) + "".join(map(self.later_term, parts[1:])), _Binds.SUM
            case Neg():
                return "−" + self.text(parts[0], _Binds.QUOTIENT), _Binds.SIGNED
            case Product():
                first, *rest = (self.text(part, _Binds.PRODUCT) for part in parts)
                leads = self.times == "·" and isinstance(parts[0], Const) and _can_follow_a_number(rest[0])
                return first + ("" if leads else self.times) + self.times.join(rest), _Binds.PRODUCT
            case Quotient() if self.stacked:
                above, below = (_grouped(self.text(part)) for part in parts)
                return _grouped(f"{above}/{below}"), _Binds.PRODUCT
            case Quotient():
                above = self.text(parts[0], _Binds.PRODUCT)
                below = self.text(parts[1], _Binds.POWER)
                return f"{above}/{below}", _Binds.QUOTIENT
            case Power():
                exponent = self.exponent(parts[1])
                raised = superscript(exponent[1:]) if exponent[1:].isdigit() else exponent
                base = self.text(parts[0], _Binds.ATOM)
                if base.endswith(("⁾", "²")):  # x⁽¹⁾² and R²² would read as one superscript
                    base = f"({base})"
                return base + raised, _Binds.POWER
            case Call(name="exp"):
                return "e" + self.exponent(parts[0]), _Binds.POWER
            case Call(name="sqrt") if self.stacked:
                return "√" + _grouped(self.text(parts[0])), _Binds.POWER
            case Call(name="abs"):
                inside = self.text(parts[0])
                return f"|{_grouped(inside) if self.stacked else inside}|", _Binds.ATOM
            case Call():
                return (f"{_FUNCTION_NAMES.get(formula.name, formula.name)}({self.text(parts[0])})", _Binds.ATOM)
            case Named(name=">" | "≥" | "<" | "≤"):
                return f"[{f' {formula.name} '.join(map(self.text, formula.argument.parts))}]", _Binds.ATOM
            case Named():
                inside = self.text(formula.argument)
                return formula.name + (inside if isinstance(formula.argument, Several) else f"({inside})"), _Binds.ATOM
            case BySign():
                return self.piece(formula.branch(parts[0].evaluate(self.lookup)))
            case _:
                return f"({', '.join(map(self.text, parts))})", _Binds.ATOM

    def held_together(self, text: str, binds: _Binds) -> tuple[str, _Binds]:
        """Groups a given such as 1/3, or a symbol such as ∂L/∂y, to keep its neighbours out of its fraction."""
        if not (self.stacked and "/" in text):
            return text, binds
        return _grouped(text), min(binds, _Binds.PRODUCT)

    def later_term(self, term: Formula) -> str:
        if isinstance(term, Neg):
            return " − " + self.text(term.parts[0], _Binds.QUOTIENT)
        return " + " + self.text(term, _Binds.QUOTIENT)

    def exponent(self, power: Formula) -> str:
        if self.stacked:
            text = self.text(power)
            return "^" + _grouped("0" if text == "−0" else text)
        if isinstance(power, Neg):
            text = self.text(power.parts[0], _Binds.ATOM)
            return "^0" if text == "0" else f"^−{text}"
        text, binds = self.piece(power)
        return f"^{text}" if binds in (_Binds.ATOM, _Binds.SIGNED) else f"^({text})"


class _AlgebraWriter(_Writer):
    """Leaves out the dot before a bracket, as in y(1 − y), unless a power or a divisor could take the bracket in."""

    def exponent(self, power: Formula) -> str:
        if isinstance(power, Neg) and power.parts[0].parts and not self.stacked:
            return f"^({self.text(power)})"
        return super().exponent(power)

    def piece(self, formula: Formula) -> tuple[str, _Binds]:
        if not isinstance(formula, Product):
            return super().piece(formula)
        first, *rest = factors(formula)
        text = last = self.text(first, _Binds.PRODUCT)
        for index, factor in enumerate(rest):
            written = self.text(factor, _Binds.PRODUCT)
            follows_a_number = not index and isinstance(first, Const) and _can_follow_a_number(written)
            is_a_clear_bracket = written[0] in "([" and "^" not in last and "/" not in last
            text += written if follows_a_number or is_a_clear_bracket else f"·{written}"
            last = written
        return text, _Binds.PRODUCT


def _grouped(text: str) -> str:
    return f"{OPEN}{text}{CLOSE}"


def _can_follow_a_number(factor: str) -> bool:
    """Whether a factor needs no dot after a number, as in 2w. A fraction there would read as a mixed number."""
    return not factor[0].isdigit() and factor[0] != OPEN


def _number(text: str) -> tuple[str, _Binds]:
    if re.fullmatch(r"ln [\d.]+|\d+/\d+", text):
        return text, _Binds.QUOTIENT
    if any(sign in text for sign in " /+*^"):  # a given that was written as arithmetic
        return text, _Binds.SUM
    return text, _Binds.SIGNED if text.startswith("−") else _Binds.ATOM


def _symbol(text: str) -> tuple[str, _Binds]:
    """Returns a symbol, and how tightly it binds. It may itself be a sum, as z₁ − z₂ is."""
    return text, _Binds.SUM if re.search(" [+−] ", re.sub(r"\(.*\)", "", text)) else _Binds.ATOM


def in_symbols(formula: Formula, lookup: Lookup, *, stacked: bool = False) -> str:
    """Writes a formula with its names. `lookup` only settles which branch of a conditional applies."""
    return _Writer(lookup, lambda ref: _symbol(ref.symbol), "·", stacked).text(formula)


def in_algebra(formula: Formula, *, stacked: bool = False) -> str:
    """Writes a formula as a book prints it. Any conditional must be inside a named function, such as ReLU(z)."""

    def name(ref: Ref) -> tuple[str, _Binds]:
        is_a_dot_product = re.fullmatch(r"\w·\w", ref.symbol)  # so its square is (x·x)²
        return (ref.symbol, _Binds.PRODUCT) if is_a_dot_product else _symbol(ref.symbol)

    return _AlgebraWriter(Decimal, name, "·", stacked).text(formula)


def in_numbers(formula: Formula, lookup: Lookup, written: Callable[[str], str], *, stacked: bool = False) -> str:
    """Writes a formula with the numbers in. `written` gives the text of each given or step."""
    return _Writer(lookup, lambda ref: _number(written(ref.id)), "×", stacked).text(formula)
