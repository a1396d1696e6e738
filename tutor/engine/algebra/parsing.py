"""Reads a typed formula, and refuses whatever could mean two things.

Arithmetic has a grammar of its own in `expression`. A formula is written differently: side by side is a product,
and it may hold σ′(z), tanh²(z) and [z > 0].
"""

import re
from collections.abc import Mapping
from decimal import Decimal

from tutor.engine.algebra.functions import CONSTANTS, OF_ONE_VALUE, OF_SEVERAL_VALUES, E, holds, slope_of
from tutor.engine.algebra.plain_form import in_plain_form
from tutor.engine.algebra.tokens import Kind, Lexicon, Name, Token, may_use
from tutor.engine.formula import Call, Const, Formula, Neg, Power, Product, Quotient, Ref, Sum
from tutor.engine.spelling import ambiguous, check_brackets, check_length
from tutor.engine.trees import size
from tutor.errors import InputError, quoted

_DEEPEST = 20  # brackets, powers and functions inside one another
_MOST_NODES = 2000  # a max or a ReLU repeats its argument, so nesting them multiplies the size
_FARTHEST_EXPONENT = 15  # of a number; a term of 1e-30 would be lost beside the others
_MOST_COMPARED = 5
_COMPARISONS = {">": ">", ">=": "≥", "<": "<", "<=": "≤"}
_A_DERIVATIVE = re.compile(r"[∂∇]|(?<!\w)d ?(\w+|\(.*\))? ?/ ?d ?[^\W\d]|\bgrad|\bpartial")


def parse(typed: str, lexicon: Lexicon, allowed: Mapping[str, Name]) -> Formula:
    """Returns the typed formula, with each name as its Ref. Raises InputError, saying why it can't be read."""
    check_length(typed)
    text = in_plain_form(typed, lexicon)
    if not text:
        raise InputError("Type a formula first.")
    if _A_DERIVATIVE.search(text):
        raise InputError(f"That still has a derivative in it, so work it out. {may_use(allowed)}")
    check_brackets(text)
    return _Parser(list(lexicon.tokens(text, allowed)), lexicon).whole()


class _Parser:
    def __init__(self, tokens: list[Token], lexicon: Lexicon) -> None:
        self._tokens, self._lexicon = tokens[::-1], lexicon
        self._depth = 0
        self._in_bars = False  # so the next | closes |x|, and does not open another

    def whole(self) -> Formula:
        formula = self._by_cases()
        if self._next.text in _COMPARISONS:
            raise InputError("Put a comparison in brackets, as in x[z > 0].")
        if self._next.kind is not Kind.END:
            raise self._unexpected()
        return formula

    @property
    def _next(self) -> Token:
        return self._tokens[-1]

    def _take(self, *signs: str) -> str:
        """Takes the next token and returns its text, if it is one of these signs.

        Otherwise it returns an empty text.
        """
        return self._tokens.pop().text if self._next.kind is Kind.SIGN and self._next.text in signs else ""

    def _expect(self, sign: str) -> None:
        if not self._take(sign):
            raise self._unexpected()

    def _unexpected(self) -> InputError:
        if self._next.kind is Kind.END:
            return InputError("That formula is not finished.")
        if self._next.text == "'":
            return InputError("That still has a derivative in it, so work it out.")
        return InputError(f"I did not expect {quoted(self._next.text)} there. Give one formula, such as 2x(1 - y).")

    def _by_cases(self, *, is_first: bool = True) -> Formula:
        """Reads a formula that may have cases, as in "x if z > 0 else 0", or "x if z > 0, 0 if z ≤ 0"."""
        formula = self._sum()
        if not self._take("if"):
            return formula
        condition = self._compared(self._sum())
        if self._take("else", ","):
            other = self._by_cases(is_first=False)
        elif is_first:
            raise InputError("Give the other case too, as in x if z > 0 else 0.")
        else:
            other = Const(0)
        if isinstance(other, Const) and not other.value:
            return formula * condition
        return Sum(formula * condition, other * (1 - condition))

    def _compared(self, left: Formula) -> Formula:
        sign = self._take(*_COMPARISONS)
        if not sign:
            return left
        condition = _not_too_large(holds(left, _COMPARISONS[sign], self._sum()))
        return condition * self._compared(self._sum()) if self._take("and") else condition

    def _sum(self) -> Formula:
        terms = [self._product()]
        while sign := self._take("+", "-"):
            terms.append(Neg(self._product()) if sign == "-" else self._product())
        return Sum(*terms) if terms[1:] else terms[0]

    def _product(self) -> Formula:
        is_negative = self._take_signs()
        factors = self._side_by_side()
        while sign := self._take("*", "/"):
            is_negated = self._take_signs()
            others = self._side_by_side()
            if is_negated:
                others[0] = Neg(others[0])
            if sign == "*":
                factors += others
            elif others[1:]:
                raise InputError("a/bc could mean (a/b)c or a/(bc). Add brackets to say which.")
            else:
                factors = [Quotient(_multiplied(factors), others[0])]
        return Neg(_multiplied(factors)) if is_negative else _multiplied(factors)

    def _take_signs(self) -> bool:
        """Takes any signs that come next, and returns whether they add up to a minus."""
        is_negated = False
        while sign := self._take("+", "-"):
            if sign == "-":
                is_negated = not is_negated
        return is_negated

    def _side_by_side(self) -> list[Formula]:
        factors = [self._power()]
        while self._starts_a_factor:
            if self._next.kind is Kind.NUMBER:
                raise InputError("A number follows with no sign. Write 2y for twice y, or y^2 for its square.")
            factors.append(self._power())
        return factors

    @property
    def _starts_a_factor(self) -> bool:
        if self._next.kind is Kind.SIGN:
            return self._next.text == "(" or (self._next.text == "|" and not self._in_bars)
        return self._next.kind is not Kind.END

    def _power(self) -> Formula:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise InputError("Too many brackets and powers are inside one another.")
        formula = self._atom()
        if self._take("^"):
            formula = self._raised(formula)
        self._depth -= 1
        return formula

    def _raised(self, base: Formula) -> Formula:
        is_negated = self._take_signs()
        first = self._next
        power = self._power()
        is_a_number = isinstance(power, Const)
        if first.text != "(" and self._starts_a_factor:
            runs_on = not self._next.spaced and self._next.kind is Kind.NAME
            if (base is E and is_a_number) or (runs_on and not is_a_number):
                raise InputError("e^2z could mean e^(2z) or (e^2)z. Add brackets round the whole power.")
        if isinstance(base, Ref) and base.symbol == "e" and not is_a_number:
            raise InputError("Here e is one of the names. Write exp(z) for the exponential.")
        power = Neg(power) if is_negated else power
        return Call("exp", power) if base is E else Power(base, power)

    def _atom(self) -> Formula:
        if opened := self._take("(", "|"):
            (inside,) = self._inside(")" if opened == "(" else "|", most=1)
            return inside if opened == "(" else Call("abs", inside)
        if self._next.kind in (Kind.SIGN, Kind.END):
            raise self._unexpected()
        token = self._tokens.pop()
        match token.kind:
            case Kind.NUMBER:
                return _number(token.text)
            case Kind.CONSTANT:
                return CONSTANTS[token.text]
            case Kind.NAME:
                return self._name(self._lexicon.names[token.text])
        return _not_too_large(self._call(token.text))

    def _inside(self, closing: str, most: int) -> list[Formula]:
        """Reads up to `most` values with commas between them, and then the closing bracket."""
        was_in_bars, self._in_bars = self._in_bars, closing == "|"
        values = [self._compared(self._by_cases())]
        while len(values) < most and self._take(","):
            values.append(self._by_cases())
        self._expect(closing)
        self._in_bars = was_in_bars
        return values

    def _name(self, name: Name) -> Formula:
        match self._tokens[-3:]:
            case [Token(text=")"), Token(Kind.NAME, id), Token(text="(")] if self._lexicon.depends(name, id):
                outer, inner = name.ref.symbol, self._lexicon.names[id].ref.symbol
                raise ambiguous(f"{outer}({inner})", f"{outer} or {outer}*{inner}")
        return name.ref

    def _call(self, function: str) -> Formula:
        is_primed = bool(self._take("'"))
        power = self._power_of_a_function() if self._take("^") else None
        if function in OF_SEVERAL_VALUES:
            values = self._inside(")", _MOST_COMPARED) if self._take("(") else []
            if len(values) < 2 or is_primed:
                raise InputError(f"{function} takes from 2 to {_MOST_COMPARED} values, as in {function}(0, z).")
            called: Formula | None = OF_SEVERAL_VALUES[function](values)
        else:
            argument = self._argument(function)
            called = slope_of(function, argument) if is_primed else OF_ONE_VALUE[function](argument)
        if called is None:
            raise InputError("That still has a derivative in it, so work it out.")
        return Power(called, power) if power else called

    def _power_of_a_function(self) -> Formula:
        """Reads the 2 of tanh²(z)."""
        if not isinstance(power := self._atom(), Const):
            raise InputError("Put the power after the brackets, as in tanh(z)^2.")
        return power

    def _argument(self, function: str) -> Formula:
        if self._take("("):
            return self._inside(")", most=1)[0]
        if not self._starts_a_factor:
            raise InputError(f"Put a value in brackets after {function}, as in {function}(z).")
        argument = self._power()
        if self._starts_a_factor and self._next.kind is not Kind.FUNCTION:
            raise InputError(f"I can't tell how much is inside the {function}. Add brackets, as in {function}(2z).")
        return argument


def _multiplied(factors: list[Formula]) -> Formula:
    return Product(*factors) if factors[1:] else factors[0]


def _number(digits: str) -> Formula:
    if len(digits.partition("e")[2]) > 3 or abs(Decimal(digits).adjusted()) > _FARTHEST_EXPONENT:
        raise InputError(f"{quoted(digits)} is too large or too small for a formula.")
    return Const(Decimal(digits), digits if digits[0].isdigit() and digits[-1].isdigit() else "")


def _not_too_large(formula: Formula) -> Formula:
    if size(formula) > _MOST_NODES:
        raise InputError("Too many functions are inside one another.")
    return formula
