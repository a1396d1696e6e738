"""Reads a formula in a problem's own names, as a book prints it: w₁x₁ + b, ½(ŷ − t)², σ(z)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

from tutor.engine import names
from tutor.engine.formula import FUNCTIONS, PI, Const, Formula, Ref
from tutor.engine.spelling import ACTIVATIONS, DEPTH_CHANGE, ambiguous, parse_arithmetic
from tutor.engine.trees import size, substitute
from tutor.errors import InputError, quoted, suggestion
from tutor.words import counted

LONGEST = 600  # characters
_MOST_NODES = 1000  # in one use of a defined function

_FUNCTIONS = {name: name for name in (*FUNCTIONS, *ACTIVATIONS, "log", "softmax")} | {
    **dict.fromkeys(("σ", "sigma", "sig", "sigm", "logistic"), "sigmoid"),
    **{"maximum": "max", "minimum": "min", "heaviside": "step", "log_e": "ln"},
    **{"logsig": "sigmoid", "tansig": "tanh", "poslin": "relu", "hardlim": "step"},
}
_SHORTHANDS = {
    "softplus": ("z", "ln(1 + e^z)"),
    **dict.fromkeys(("swish", "silu"), ("z", "z sigmoid(z)")),
    **dict.fromkeys(("leaky_relu", "leakyrelu", "lrelu"), ("z α", "max(αz, z)")),
    "pow": ("z n", "z^n"),
    "satlin": ("z", "min(max(0, z), 1)"),
    **dict.fromkeys(("satlins", "hardtanh"), ("z", "min(max(-1, z), 1)")),
    **dict.fromkeys(("sign", "sgn", "hardlims"), ("z", "2step(z) - 1")),
    "elu": ("z", "max(z, 0) + min(0, e^z - 1)"),  # in this order, its slope at 0 is 1 under every rule for a tie
    "purelin": ("z", "z"),
}
_CONSTANTS: dict[str, Formula | str] = {"e": "e", "π": PI, "pi": PI}
KNOWN_FUNCTIONS = (*_FUNCTIONS, *_SHORTHANDS)
_NUMBER = re.compile(r"(\d+\.?\d*|\.\d+)(?P<power>[eE][+-]?\d+)?%?")
WORD = re.compile(rf"{names.LETTER}(?:{names.LETTER}|[\d_\u0302-\u0304])*(?:\^\(\d+\)|\^2(?![\d.]))?'*")
_ONE_LETTER_NAME = re.compile(
    rf"(?:{'|'.join(names.GREEK)}|{names.LETTER})(?:[\u0302-\u0304]|_?(?:hat|bar|tilde))?(?:\d+|_[^\W_]+)?'*"
)
_MARK = r"\$\d+"
_RUNS_ON = re.compile(rf"(?:(?:e|{_MARK}) ?\^|\b(?:{'|'.join(FUNCTIONS)}) ) *-?(?:[\d.]+|{_MARK}) *\$")


class UnknownNameError(InputError):
    """It keeps the name, so that a caller who knows more can raise it again with better advice."""

    def __init__(self, name: str, advice: str = "") -> None:
        super().__init__(f"{quoted(name)} is not a known name.{advice}")
        self.name = name


class _Defined(NamedTuple):
    """A function that is written out wherever it is used."""

    name: str
    parameters: Sequence[str]
    body: Formula

    def of(self, arguments: Sequence[Formula]) -> Formula:
        if len(arguments) != len(self.parameters):
            example = f"{self.name}({', '.join(self.parameters)})"
            raise InputError(f"{self.name} takes {counted(len(self.parameters), 'value')}, as in {example}.")
        formula = substitute(self.body, dict(zip(self.parameters, arguments, strict=True)))
        if size(formula) > _MOST_NODES:
            raise InputError("Too many functions are inside one another.")
        return formula


_Meaning = Formula | _Defined | str  # text is the grammar's own word


class Vocabulary:
    """The names that a formula may use. Each is read as a Ref whose id is the name as it is given here."""

    def __init__(self, known: Iterable[str]) -> None:
        self.refs: dict[str, Ref] = {}
        self._by_spelling: dict[str, Ref] = {}
        self._defined: dict[str, _Defined] = {}
        self._hidden: set[str] = set()
        self._longest = max(map(len, KNOWN_FUNCTIONS))
        for name in known:
            self.add(name)

    def add(self, name: str, *, hidden: bool = False) -> None:
        """Adds a name. A hidden name is not one that users type, so it is never suggested."""
        if hidden:
            self._hidden.add(name)
        self.refs[name] = Ref(name, names.symbol(name))
        for spelling in names.spellings(name):
            self._by_spelling.setdefault(spelling, self.refs[name])
            self._longest = max(self._longest, len(spelling))

    def define(self, name: str, parameters: Sequence[str], body: str) -> None:
        """Adds a function such as g(z) = z². In its body, a parameter hides any other name with that spelling."""
        own, inside = Vocabulary(parameters), copy(self)
        inside._by_spelling = self._by_spelling | own._by_spelling
        inside._longest = max(self._longest, own._longest)
        self.define_as(name, parameters, inside.read(body))

    def define_as(self, name: str, parameters: Sequence[str], body: Formula) -> None:
        self._defined |= dict.fromkeys(names.spellings(name), _Defined(name, parameters, body))
        self._longest = max(self._longest, len(name))

    def find(self, spelling: str) -> str | None:
        """Returns the known name that has this spelling, or None."""
        ref = self.refs.get(spelling) or self._by_spelling.get(names.standard(spelling))
        return ref.id if ref else None

    def suggestion(self, word: str) -> str:
        known = [name for name in self.refs if name not in self._hidden]
        other_case = [name for name in known if name.lower() == word.lower()]
        return f" Did you mean {other_case[0]}?" if other_case else suggestion(word, [*known, *KNOWN_FUNCTIONS])

    def read(self, typed: str) -> Formula:
        if len(typed) > LONGEST:
            raise InputError(f"That is too long: a formula can have up to {LONGEST} characters.")
        try:
            return self._read(names.in_one_spelling(typed))
        except ArithmeticError:
            raise InputError("A number in it is too large, or too small, to work with.") from None
        except RecursionError:
            raise InputError("It has too many brackets inside one another.") from None

    def unknown_names(self, typed: str) -> Iterator[str]:
        """Yields the new names in a text. It takes wx as w times x, but bias, or the ws in ws*h, as one name."""
        text = names.in_one_spelling(typed[:LONGEST])
        for word in re.finditer(f"{_NUMBER.pattern}|(?P<word>{WORD.pattern})", text):
            letters = (word["word"] or "").partition("^")[0]
            after = text[word.end() :].lstrip()
            if self._is_new(word["word"] or "", after):
                yield word["word"]
                continue
            if not letters or self._meanings(word["word"], after) or self._meanings(letters, after):
                continue
            called = [name for name in (*KNOWN_FUNCTIONS, *self._defined) if letters.lower().endswith(name.lower())]
            if called and after.startswith("("):
                letters = letters[: -max(map(len, called))]
            pieces = _ONE_LETTER_NAME.findall(letters)
            has_a_sign = after.startswith("*") or text[: word.start()].rstrip().endswith("*")
            is_a_word = re.search(f"{names.LETTER}{{3}}", "".join(each if len(each) == 1 else " " for each in pieces))
            if is_a_word and after.startswith("(") and not called:
                continue  # a function that does not exist, which `read` reports
            is_one_name = is_a_word or (has_a_sign and not re.search(rf"\d{names.LETTER}", letters))
            yield from (each for each in ([letters] if is_one_name else pieces) if each and not self._meaning(each, ""))

    def _is_new(self, word: str, after: str) -> bool:
        """Whether it is a name that could be taken for something else: σ with no bracket, or w^(2) beside z^(2)."""
        if word in self._by_spelling:
            return False
        has_layers = any("^(" in spelling for spelling in self._by_spelling)
        is_of_a_layer = has_layers and re.fullmatch(rf"(?:{_ONE_LETTER_NAME.pattern})\^\(\d+\)", word)
        return bool(is_of_a_layer) or (word in ("σ", "sigma") and not after.startswith("("))

    def _read(self, text: str) -> Formula:
        marks: dict[Formula, str] = {}  # the grammar knows no names, so each gets a mark such as $1
        pieces = (
            piece if isinstance(piece, str) else marks.setdefault(piece, f"${len(marks)}") + " "
            for piece in self._pieces(text)
        )
        marked = "".join(pieces)
        leaves = {mark: formula for formula, mark in marks.items()}
        try:
            return substitute(_parsed(marked), leaves)
        except InputError as error:
            message = re.sub(r"(\$\d*) ?", lambda mark: getattr(leaves.get(mark[1]), "id", "…"), str(error))
            raise InputError(message) from None

    def _pieces(self, text: str) -> Iterator[Formula | str]:
        at = 0
        while at < len(text):
            if number := _NUMBER.match(text, at):
                at = number.start("power") if number["power"] in self._by_spelling else number.end()  # 2e1, for e₁
                yield text[number.start() : at].lower()
            elif word := WORD.match(text, at):
                meanings, at = self._word(text, word)
                for meaning in meanings:
                    if isinstance(meaning, _Defined):
                        arguments, at = arguments_at(text, at)
                        meaning = meaning.of(list(map(self._read, arguments)))
                    yield meaning + " " if isinstance(meaning, str) else meaning
            elif text[at] in "%<>≤≥":
                raise InputError(f"An equation can't use {text[at]}. For a choice, use max, min or step.")
            else:
                yield text[at]
                at += 1

    def _word(self, text: str, word: re.Match[str]) -> tuple[list[_Meaning], int]:
        """Returns what a run of letters means, and where it ends. A raised number is a power unless a name has it."""
        letters = word[0].partition("^")[0]
        for spelt in dict.fromkeys((word[0], letters)):
            end = word.start() + len(spelt)
            if meanings := self._meanings(spelt, text[end:].lstrip()):
                return meanings, end
        if letters in self._defined or letters.lower() in _SHORTHANDS:
            raise InputError(f"{letters} is a function, so put brackets after it.")
        raise UnknownNameError(letters, self.suggestion(letters))

    def _meanings(self, word: str, after: str) -> list[_Meaning]:
        """Returns the fewest names and functions that make up a word, as w1 and x1 make up w1x1. It may find none."""
        if whole := self._meaning(word, after):
            return [whole]
        ways: dict[int, list[list[str]]] = {len(word): [[]]}  # the two shortest, from each place to the end
        for start in reversed(range(len(word))):
            found = [
                [word[start:end], *rest]
                for end in range(start + 1, min(start + self._longest, len(word)) + 1)
                if ways[end] and self._meaning(word[start:end], word[end:] or after)
                for rest in ways[end]
            ]
            ways[start] = sorted(found, key=len)[:2]
        if len(ways[0]) == 2 and len(ways[0][0]) == len(ways[0][1]):
            raise ambiguous(word, " or ".join(map("*".join, ways[0])))
        pieces = ways[0][0] if ways[0] else []
        return list(filter(None, map(self._meaning, pieces, [*pieces[1:], after])))

    def _meaning(self, piece: str, after: str) -> _Meaning | None:
        lower = piece.lower() if piece.isascii() else piece
        is_called = after.startswith("(")
        if is_called and (piece in self._defined or lower in _SHORTHANDS):
            return self._defined.get(piece) or _shorthand(lower)
        ref, function = self._by_spelling.get(piece), _FUNCTIONS.get(lower)
        if not ref:
            return function or _CONSTANTS.get(piece)
        if function and is_called:
            if names.standard(piece) == "σ":
                raise InputError("σ is also a name here. Write sigmoid(…) for the function, or σ*(…) for a product.")
            return function
        if piece == "e" and re.match(r"\^(?! ?\(?\d)", after):
            raise InputError("e is also a name here. Write exp(…) for the exponential, or (e)^… for its power.")
        return ref


def arguments_at(text: str, at: int) -> tuple[list[str], int]:
    """Returns what the next pair of brackets holds between its commas, and where the brackets end."""
    start = text.index("(", at) + 1
    depth = 0
    arguments = []
    for index in range(start, len(text)):
        if not depth and text[index] in ",;)":
            arguments.append(text[start:index].strip())
            start = index + 1
            if text[index] == ")":
                return arguments, start
        depth += DEPTH_CHANGE.get(text[index], 0)
    raise InputError("A bracket is not closed.")


@cache
def _shorthand(name: str) -> _Defined:
    parameters, body = _SHORTHANDS[name]
    return _Defined(name, parameters.split(), Vocabulary(parameters.split()).read(body))


@lru_cache(maxsize=256)  # a large graph repeats a few forms
def _parsed(text: str) -> Formula:
    if not text.strip():
        raise InputError("The formula is missing.")
    if _RUNS_ON.search(re.sub(rf"({_MARK}) ?\^ ?(?:[\d.]+|-1(?![\d.]))", r"(\1)", text)):
        raise InputError("In ln 2w or e^wx, the last name could be inside or outside. Add brackets to say which.")
    if re.search(rf"{_MARK} +[\d.]", text):
        raise InputError("A number follows a name. Write 2w for twice w, or w^2 for its square.")
    text = re.sub(r"(?<![\d.^$/])(?<!\^-)(\d+/\d+)(?= ?\(| \$)", r"(\1)", text)  # 1/2 (y − t)² is how ½ is typed
    formula = parse_arithmetic(re.sub(" +", " ", text.replace("½", "(1/2)")).strip(), activations=True)
    return substitute(formula, {id: Const(Decimal(id)) for id in formula.needs if not id.startswith("$")})
