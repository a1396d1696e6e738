"""The many ways in which people type a formula, put into the one form that the parser reads."""

import re
from collections.abc import Iterator
from itertools import combinations

from tutor.engine.algebra.functions import OF_ONE_VALUE
from tutor.engine.algebra.tokens import Lexicon, spelt
from tutor.errors import InputError

_A_COMPARISON = r"(?=\([^()]*[<>])"
_FRACTION_BEFORE_A_BRACKET = r"(?<![\w.^/])(?<!\^-)(?<![/^] )(\d+) ?/ ?(\d+)(?= ?\()"
_REWRITES = (
    (r"\b(?:np|numpy|math|torch)\.(?=[a-z]{2})", ""),
    (r"\^ ?\(? ?prime ?\)|\^ ?prime", "'"),  # what is left of LaTeX's \prime
    (r"\^ ?top\b|\^\((?:T| ?top)\)(?= ?[^\W\d])", "^T"),
    (r"\b[lr]Vert\b|(?<=\w) rVert", "||"),
    (r"(\|\|?) ?(\w+) ?(\1)(?:(?<=\|\|)2(?=\^))?", r"\1\2\3"),  # || x ||, and ‖x‖₂²
    (r" ?\* ?", "*"),
    (r"(?<=[^\W\d]) \. ?|(?<=[^\W\d])\. ", "."),
    (r"\b([^\W\d]) (hat|bar|tilde)\b", r"\1\2"),
    (rf"(?<=[\w)]) 1_?{_A_COMPARISON}|(?<![\w.^])1_{_A_COMPARISON}", " "),  # x 1[z > 0]
    (r" (?:for|when) ", " if "),
    (r"; ?|,? and (?=[^<>]* (?:if|otherwise)\b)", ", "),
    (r",? ?([^,]+) otherwise$", r" else \1"),
    (r",? (?:else|otherwise)\b", " else"),
)
# Each is text that people also type for something else, and that other thing with its brackets.
_SHORT_OF_BRACKETS = (
    (r"\^ ?(-?[\w.]+ ?[*/] ?\w+)", r"^(\1)"),  # x^1/2 and e^-3*z
    (r"\^(-?[^\W\d]\w*[-+]\w+)", r"^(\1)"),  # x^n-1
    (rf"({'|'.join(OF_ONE_VALUE)}) ?(\w+)(?=\^)", r"(\1 \2)"),  # tanh z^2
    (rf"({'|'.join(OF_ONE_VALUE)}) ?(\w+ ?[*/] ?\w+)", r"\1(\2)"),  # tanh z/2
    (r"(?<=\d)/(\d+ ?\([^()]*\)(?:\^(?:\([^()]*\)|[\d.]+))?)", r"/(\1)"),  # 1/2(x + 1)
)
_MOST_PLACES = 4  # every mixture of them is tried


def in_plain_form(typed: str, lexicon: Lexicon) -> str:
    """Rewrites a typed formula with no label in front, and with one way to write each product, indicator and case."""
    text = _right_side(spelt(typed))
    if not lexicon.has("I"):
        text = re.sub(rf"I_?{_A_COMPARISON}", "", text)  # I(z > 0)
    for pattern, plain in _REWRITES:
        text = re.sub(pattern, plain, text)
    text = re.sub(_FRACTION_BEFORE_A_BRACKET, r"(\1/\2)", text)  # ½(y − t) is typed as 1/2(y - t)
    return " ".join(text.split())


def with_more_brackets(typed: str) -> Iterator[str]:
    """Yields what may have been meant by a formula that lacks some brackets, such as x^(1/2) for x^1/2."""
    text = _right_side(spelt(typed))
    for pattern, bracketed in _SHORT_OF_BRACKETS:
        places = list(re.finditer(pattern, text))[:_MOST_PLACES]
        for count in range(len(places), 0, -1):
            for chosen in combinations(places, count):
                other = text
                for place in reversed(chosen):
                    other = other[: place.start()] + place.expand(bracketed) + other[place.end() :]
                yield other


def _right_side(text: str) -> str:
    """Returns the text without a label such as "dL/dw =" or "w ←", or any working before the last equals sign."""
    if re.search(r"[-+*/]=", text):
        raise InputError("Give the whole new value, as in w + x, with no += or -=.")
    text = re.sub(r"^(?:new )?\w+ ?(?:←|<-)", "", text)
    *before, last = re.split(r"(?<![<>])=", text.rstrip("=.;, "))
    if any(re.search(r"\b(where|with|for|if|when)\b|[,;][^()]*$", side) for side in before):
        raise InputError("Give one formula, with no words or equations after it.")
    return last.strip()
