"""Reads the tutor's one-line notation, such as 1/(1 + e^−z), as mathematics that can be typeset.

Where the meaning is in any doubt, the text is kept as it stands. A slash is never wrong, but a misplaced bar is.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from tutor.engine.notation import CLOSE, OPEN
from tutor.printing.document import Brackets, Fraction, Hat, Node, Nodes, Root, Scripts, Symbol


def _scripts(kind: str) -> str:
    candidates = map(chr, [*range(0xB2, 0xBA), *range(0x2B0, 0x2E5), *range(0x1D2C, 0x1D6B), *range(0x2070, 0x209D)])
    return "".join(char for char in (*candidates, "ⱼ") if unicodedata.decomposition(char).startswith(kind))


LOW, HIGH = _scripts("<sub>"), _scripts("<super>")
OPERATORS = "+−±×·=≈≠<>≤≥←→⊙∈"
_SHORT_WORDS = frozenset(["ln", "an", "as", "at", "be", "by", "do", "go", "if", "in", "is", "it", "me", "my", "no"]) | {
    *("of", "on", "or", "so", "to", "up", "us", "we")
}
_CLOSERS = {"(": ")", "[": "]", "{": "}", OPEN: CLOSE, "‖": "‖", "|": "|"}
_WIDEST = 64  # characters over a bar, under a root or in an exponent, where a line can't be broken
_DEEPEST = 20  # brackets inside one another; Typst has a limit of its own
_SPACE, _SLASH, _MINUS, _PARTIAL = " ", Symbol("/"), Symbol("−"), Symbol("∂")
_TYPED_MINUS = re.compile(r"(?<![\w])-|-(?= )")  # in an equation that is quoted from a file, but not in "2-3-1"
_SCIENTIFIC = re.compile(r"([\d.]+)e(−?\d+)")
_TOKEN = re.compile(
    r"\d+(?:\.\d+)?(?:e−?\d+)?"  # a number
    r"|[A-Za-z]{3,}(?:_[A-Za-z\d]+)+|[A-Za-z]+(?:_[A-Za-z\d]+){2,}"  # a name such as hidden_sum
    r"|[A-Za-z]+(?:['’-][A-Za-z]+)*"  # a word, or letters that are multiplied
    rf"|[{LOW}]+(?:,[{LOW}]+)*|[{HIGH}]+"
    r"|_\d+(?![A-Za-z\d])|_[A-Za-z][A-Za-z\d]*"  # a subscript; in W_1x it is not clear where that ends
    r"|_+| +|.",
    re.ASCII | re.DOTALL,
)


@lru_cache(maxsize=4096)
def maths(text: str, *, fractions: bool = True) -> Nodes:
    """Without `fractions`, a slash stays a slash, as it does in a sentence of a book."""
    text = re.sub(r"\|\|([^|]+)\|\|", r"‖\1‖", text.replace("ŷ", "y\u0302").replace("\xa0", " "))
    return _read(_TOKEN.findall(_TYPED_MINUS.sub("−", text)), fractions, 0)


def is_a_word(letters: str) -> bool:
    """As "of" and "tanh" are, and "wx" is not."""
    return len(letters) > 2 or letters.lower() in _SHORT_WORDS


def _read(tokens: Sequence[str], fractions: bool, depth: int) -> Nodes:
    nodes: list[Node] = []
    at = 0
    while at < len(tokens):
        token = tokens[at]
        if depth < _DEEPEST and (end := _closing(tokens, at)):
            body = _read(tokens[at + 1 : end], fractions, depth + 1)
            nodes.append(Brackets(body) if token == OPEN else Brackets(body, token, tokens[end]))
            at = end
        elif nodes and _is_an_operand(nodes[-1]) and (changed := _with_a_mark(nodes[-1], token)):
            nodes[-1] = changed
        elif number := _SCIENTIFIC.fullmatch(token):
            nodes.append(_with_a_power_of_ten(number[1], number[2], tokens[max(at - 1, 0) : at + 2]))
        else:
            nodes += _plain(token, is_spaced=at > 0 and tokens[at - 1][0] == _SPACE)
        at += 1
    nodes = _with_roots(_with_powers(nodes))
    return tuple(_tidied(_with_fractions(nodes) if fractions else nodes))


def _closing(tokens: Sequence[str], start: int) -> int | None:
    """Where the bracket that opens here is closed, if one does open and is closed."""
    opening, depth = tokens[start], 0
    for at in range(start + 1, len(tokens)) if opening in _CLOSERS else ():
        if tokens[at] == _CLOSERS[opening] and not depth:
            inside = "".join(tokens[start + 1 : at]).strip()
            opens_another = opening == "|" and (not inside or inside[-1] in f"{OPERATORS}/^")  # as in |a − |b||
            return None if opens_another else at
        depth += (tokens[at] in ("(", "[", "{", OPEN)) - (tokens[at] in (")", "]", "}", CLOSE))
    return None


def _with_a_power_of_ten(digits: str, exponent: str, neighbours: Sequence[str]) -> Brackets:
    """In a book, 2e−8 would read as 2e minus 8."""
    nodes = (digits, Symbol("×"), Scripts(("10",), high=maths(exponent)))
    needs_brackets = any(token[0] in f"/^√{HIGH}" for token in neighbours)
    return _bracketed(nodes) if needs_brackets else Brackets(nodes)


def _plain(token: str, *, is_spaced: bool) -> list[Node]:
    if token in (OPEN, CLOSE):
        return []
    if token[0] == _SPACE:
        return [_SPACE]
    if token == "½":
        return [Fraction(("1",), ("2",), small=True)]
    if token.isascii() and token.isalpha() and not is_a_word(token):
        return list(map(Symbol, token))
    if len(token) == 1 and (token in f"{OPERATORS}/,∂" or "Α" <= token <= "ω"):
        return [Symbol(token, tight=token == "→" and not is_spaced)]
    return [token]


def _is_an_operand(node: Node) -> bool:
    if isinstance(node, Symbol):
        return node.char.isalpha() or node == _PARTIAL
    return node[0].isalnum() if isinstance(node, str) else True


def _with_a_mark(base: Node, token: str) -> Node | None:
    """The base with this subscript, superscript, prime or hat; None if the token is none of those."""
    if token == "\u0302":
        return Hat((base,))
    scripts = base if isinstance(base, Scripts) else Scripts((base,))
    if token in ("′", "'", "″"):
        return replace(scripts, primes=scripts.primes + 1 + (token == "″"))
    if token[0] in LOW or (token[0] == "_" and token[1:].isalnum()):
        low = maths(unicodedata.normalize("NFKC", token).lstrip("_"))
        return Scripts((base,), low=low) if scripts.low else replace(scripts, low=low)
    if token[0] in HIGH:
        return _raised(base, maths(unicodedata.normalize("NFKC", token)))
    return None


def _raised(base: Node, high: Nodes) -> Scripts:
    if isinstance(base, Scripts) and not base.high:
        return replace(base, high=high)
    if isinstance(base, Scripts):  # two exponents side by side would read as one
        return Scripts((_bracketed((base,)),), high=high)
    return Scripts((base,), high=high)


def _inside(node: Node) -> Nodes:
    """A bar or a raised place groups what it holds, so round brackets can go."""
    return node.body if isinstance(node, Brackets) and node.opening in ("", "(") else (node,)


def _length(nodes: Nodes) -> int:
    """Roughly, in characters."""

    def of(node: Node) -> int:
        match node:
            case str():
                return len(node)
            case Symbol():
                return 2 if node.char in OPERATORS else 1
            case Fraction():
                return max(_length(node.above), _length(node.below))
            case Scripts():
                return _length(node.base) + max(_length(node.low), _length(node.high))
        return _length(node.body) + 1

    return sum(map(of, nodes))


def _fits(nodes: Nodes) -> bool:
    return _length(nodes) <= _WIDEST


def _bracketed(nodes: Nodes) -> Brackets:
    return Brackets(nodes, "(", ")")


def _fraction(above: Nodes, below: Nodes) -> Node:
    if _fits(above) and _fits(below):
        return Fraction(above, below)
    return Brackets((_bracketed(above), _SLASH, _bracketed(below)))


def _power(base: Node, high: Nodes) -> Node:
    if _fits((base,)) and _fits(high):
        return _raised(base, high)
    return Brackets((base, "^", _bracketed(high)))


def _with_powers(nodes: list[Node]) -> list[Node]:
    """From the right, since a^b^c is a^(b^c)."""
    for at in reversed(range(1, len(nodes) - 1)):
        if at < len(nodes) - 1 and nodes[at] == "^" and _is_an_operand(nodes[at - 1]):
            end = at + 1 + (nodes[at + 1] == _MINUS)
            is_one_operand = _operand_end(nodes, end) == end + 1
            if is_one_operand:
                high = (_MINUS, nodes[end]) if end > at + 1 else _inside(nodes[end])
                nodes[at - 1 : end + 1] = [_power(nodes[at - 1], high)]
    return nodes


def _with_roots(nodes: list[Node]) -> list[Node]:
    for at in reversed(range(len(nodes) - 1)):
        if nodes[at] == "√" and _operand_end(nodes, at + 1) == at + 2:
            body = _inside(nodes[at + 1])
            nodes[at : at + 2] = [Root(body) if _fits(body) else Brackets(("√", _bracketed(body)))]
    return nodes


def _operand_end(nodes: Sequence[Node], start: int) -> int:
    """Where the run of operands that starts here ends. What the engine has grouped is a run by itself."""
    end = start
    while end < len(nodes) and _is_an_operand(nodes[end]):
        end += 1
        if isinstance(first := nodes[start], Brackets) and not first.opening:
            break
    return end


def _with_fractions(nodes: list[Node]) -> list[Node]:
    done: list[Node] = []
    at = 0
    while at < len(nodes):
        end = _operand_end(nodes, at + 1)
        start = _numerator_start(done) if nodes[at] == _SLASH else len(done)
        if start < len(done) and _is_a_whole_denominator(nodes[at + 1 : end]):
            above, below = (
                _inside(run[0]) if len(run) == 1 else tuple(run) for run in (done[start:], nodes[at + 1 : end])
            )
            done[start:], at = [_fraction(above, below)], end
        else:
            done.append(nodes[at])
            at += 1
    return done


def _numerator_start(nodes: Sequence[Node]) -> int:
    start = len(nodes)
    while start and _is_an_operand(nodes[start - 1]):
        start -= 1
        if nodes[start] == _PARTIAL and not (start and _is_a_number(nodes[start - 1])):
            break
    is_in_doubt = start and nodes[start - 1] in (_SLASH, "^", "√")  # an operator before it was left as it stood
    return len(nodes) if is_in_doubt else start


def _is_a_number(node: Node) -> bool:
    return isinstance(node, str) and node[0].isdigit()


def _is_a_whole_denominator(run: Sequence[Node]) -> bool:
    """In a/bc, the c could be above the bar or below it. In ∂L/∂w(x→h), it is all below."""
    if not run:
        return False
    if run[0] in (_PARTIAL, Symbol("d")):
        return len(run) == 2 or (len(run) == 3 and isinstance(run[2], Brackets) and _is_a_name(run[2].body))
    is_a_word_alone = isinstance(run[0], str) and not _is_a_number(run[0])  # the "ln" of 1/ln 2
    return len(run) == 1 and not is_a_word_alone


def _is_a_name(nodes: Nodes) -> bool:
    """As the x→h of w(x→h) is, and the 1 − y of a product is not."""
    return not any(isinstance(node, Symbol) and node.char in OPERATORS and not node.tight for node in nodes)


def _tidied(nodes: Sequence[Node]) -> Iterator[Node]:
    """The typesetter puts its own space round an operator and after a comma."""
    for at, node in enumerate(nodes):
        neighbours = nodes[max(at - 1, 0) : at + 2]
        is_beside_an_operator = any(isinstance(each, Symbol) and each.char in f"{OPERATORS}," for each in neighbours)
        if node != _SPACE or not is_beside_an_operator:
            yield node
