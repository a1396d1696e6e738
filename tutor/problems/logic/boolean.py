"""Reads a Boolean function, in words (a and not b), in signs (a ∧ ¬b) or as algebra (ab')."""

import re
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple
from unicodedata import normalize

from lark import Lark, Token, Tree, UnexpectedInput

from tutor.engine.numbers import subscript
from tutor.errors import InputError, quoted

_LONGEST = 400  # characters
_GRAMMAR = r"""
?implication: any (IMPLIES any)*
?any: either ((OR | NOR) either)*
?either: all ((XOR | XNOR) all)*
?all: negated ((AND | NAND) negated)*
?negated: atom | "not" negated -> not
?atom: INPUT | "(" implication ")" | atom "'" -> not
IMPLIES: "implies"
OR: "or"
NOR: "nor"
XOR: "xor"
XNOR: "xnor"
AND: "and"
NAND: "nand"
INPUT: /\$\w+/
%ignore " "
"""
_GATES: dict[str, Callable[[Sequence[bool]], bool]] = {
    "and": all,
    "or": any,
    "xor": lambda values: sum(values) % 2 == 1,
    "nand": lambda values: not all(values),
    "nor": lambda values: not any(values),
    "xnor": lambda values: values[0] == values[1],
    "implies": lambda values: values[1] or not values[0],
}
_CHAINS = ("and", "or", "xor")  # a and b and c means the same however it is bracketed
_SIGNS = {
    "xnor": r"<-?=?>|↔|⇔|⊙|≡|\biff\b",
    "implies": "[-=]>|→|⇒",
    "xor": r"\^|⊕|⊻|\bex-?or\b",
    "nand": "↑|⊼",
    "nor": "↓|⊽",
    "and": "&&?|[∧·⋅.*]",
    "or": r"\|\|?|[∨+]",
    "not": "[!~¬]",
}
_INPUT = r"[^\W\d_]\d*"  # such as a, or x1


class Function(NamedTuple):
    gate: str  # "" for an input
    parts: tuple["Function", ...] = ()
    name: str = ""

    @property
    def inputs(self) -> list[str]:
        """The names of its inputs in alphabetical order, with x2 before x10."""
        names = {name for part in self.parts for name in part.inputs} if self.gate else {self.name}
        return sorted(names, key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(9), name))

    def value(self, inputs: Mapping[str, bool]) -> bool:
        if not self.gate:
            return inputs[self.name]
        values = [part.value(inputs) for part in self.parts]
        return not values[0] if self.gate == "not" else _GATES[self.gate](values)

    def written(self) -> str:
        """Returns it in words. A bracket wherever one gate feeds another shows the learner how it was read."""
        if not self.gate:
            return symbol_for(self.name)
        parts = [f"({part.written()})" if part.gate else part.written() for part in self.parts]
        if self.parts[-1].gate == "not":  # nothing follows it, so it can be read in only one way
            parts[-1] = self.parts[-1].written()
        return f"NOT {parts[0]}" if self.gate == "not" else f" {self.gate.upper()} ".join(parts)


def symbol_for(name: str) -> str:
    return re.sub(r"[1-9][0-9]{0,2}$", lambda digits: subscript(int(digits[0])), name)


def read_function(typed: str) -> Function:
    if len(typed) > _LONGEST:
        raise InputError(f"too long: the limit is {_LONGEST} characters")
    text = _in_words(typed)
    if text in _GATES:
        text = f"x1 {text} x2"
    elif text == "not":
        text = "not x"
    try:
        return _built(_parser().parse(_with_inputs_marked(text)))
    except UnexpectedInput:
        raise InputError(
            f"I can't read {quoted(typed)}. Join the inputs with and, or, not, xor, xnor, nand or nor, "
            "as in a and (b or not c)."
        ) from None
    except RecursionError:
        raise InputError("it has too many brackets inside one another") from None


def _in_words(typed: str) -> str:
    text = re.sub("[’′`´]", "'", typed).translate(str.maketrans("[]{}", "()()"))
    text = re.sub(r"([^\W_]\d*)[\u0304\u0305]", r"\1'", normalize("NFKD", text).lower())  # a bar over a letter
    text = re.sub(r"^\s*\w+\s*(\([\w, ]*\))?\s*=(?![=>])", "", text)  # f(a, b) = …
    text = re.sub(r"_(?=\d)", "", text)
    for word, signs in _SIGNS.items():
        text = re.sub(signs, f" {word} ", text)
    return " ".join(text.split())


def _with_inputs_marked(text: str) -> str:
    """Puts $ before each input, and "and" between two that stand side by side, as in ab or (a)(b)."""

    def marked(match: re.Match[str]) -> str:
        word = match[0]
        if word in (*_GATES, "not"):
            return word
        names = re.findall(_INPUT, word)
        if "".join(names) != word or (word.isalpha() and not _is_a_product(word)):
            raise InputError(f"{quoted(word)} is not a gate or an input. Name each input by one letter, as in a or x1.")
        return " ".join(f"${name}" for name in names)

    return re.sub(r"(\$\w+|[)']) *(?=[$(])", r"\1 and ", re.sub(r"\w+", marked, text))


def _is_a_product(letters: str) -> bool:
    """Returns whether the letters are inputs that are joined by "and".

    Books write abc for a and b and c, in alphabetical order. A word such as "rain", or a misspelt gate, is not like
    that.
    """
    is_like_a_gate = len(letters) > 2 and get_close_matches(letters, [*_GATES, "not"], cutoff=0.66)
    return not is_like_a_gate and (len(letters) == 2 or list(letters) == sorted(set(letters)))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="implication", parser="lalr", lexer="basic")


def _built(tree: Tree[Token] | Token) -> Function:
    if isinstance(tree, Token):
        return Function("", name=tree[1:])
    if tree.data == "not":
        return Function("not", (_built(tree.children[0]),))
    gates = [str(gate) for gate in tree.children[1::2]]
    if len(gates) > 1 and (len(set(gates)) > 1 or gates[0] not in _CHAINS):
        first, second = gates[:2]
        raise InputError(
            f"a {first} b {second} c could mean (a {first} b) {second} c, or something else. Add brackets to say which."
        )
    return Function(gates[0], tuple(map(_built, tree.children[::2])))
