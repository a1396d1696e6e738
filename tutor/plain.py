"""Spells the tutor's symbols in ASCII, for fonts that lack them."""

import os
import re
import unicodedata

SETTING = "NN_TUTOR_ASCII"
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺⁽⁾ᵀˡⁿ"
_GREEK = {"α": "alpha", "γ": "gamma", "δ": "delta", "η": "eta", "θ": "theta", "λ": "lam", "σ": "sigma", "Δ": "Delta "}
# A Greek letter's name would run into the letter that it multiplies. δ(h) and σ(z) are not products.
_BEFORE_A_FACTOR = re.compile(r"[αβγδηθλσ][₀-₉]*(?=[A-Za-zβαγδηθλσ‖])|[αηλ](?=\()|ᵀ(?=[αγδηθλσ])")
_A_BARE_ROOT = re.compile("√[a-z](?![a-z])[\u0302₀-₉]*")  # "sqrts" would be read as one word
_BECOMES = re.compile("←(?!→)")  # "w < w - g" would be read as a comparison
_SPELT = {
    **_GREEK,
    **{"β": "beta", "ε": "eps", "\N{COMBINING CIRCUMFLEX ACCENT}": "hat"},
    **dict(zip("−–—‐∂·×′″≈⊙“”’", '----d**\'"~o""\'', strict=True)),
    **dict(zip("─━│┃┊╵╷▸▶›‹←↳✓✗★•●○◐◆◇□", "-=|#:'.>>><<>+x**@oc#%?", strict=True)),
    **dict(zip("▁▂▃▄▅▆▇█▀░▒", "_.,-=+*#'.:", strict=True)),
    **{"½": ".5", "¼": ".25", "¾": ".75", "⅓": "1/3", "⅔": "2/3", "‖": "||", "√": "sqrt", "∞": "inf"},
    **{"μ": "mu", "π": "pi", "ρ": "rho", "τ": "tau", "φ": "phi", "ω": "omega", "ξ": "xi", "ψ": "psi"},
    **{"\N{COMBINING MACRON}": "bar", "\N{COMBINING TILDE}": "tilde"},
    **{"ŷ": "yhat", "∇": "grad ", "÷": "/"},
    **{"≥": ">=", "≤": "<=", "≠": "!=", "±": "+-", "→": "->", "⁻": "-", "Σ": "sum", "↑": "Up", "↓": "Dn"},
}


def wanted() -> bool:
    return os.environ.get(SETTING, "") not in ("", "0")


def spelt(text: str) -> list[str]:
    """Returns the ASCII text for each character. A character with no spelling, as in another script, stays."""
    text = re.sub(r"(?<![^ ·▁-▇])·", ".", text)  # a dot with nothing to multiply is a separator or a grid
    pieces = list(map(_spelling, text))
    for power in re.finditer(f"[{_RAISED}]+", text):
        pieces[power.start()] = f"^{pieces[power.start()]}"
    for fraction in re.finditer("[⅓⅔]", text):
        at = fraction.start()
        if text[at - 1 : at].isdigit():  # "21/3" would be read as 7
            pieces[at] = f" {pieces[at]}"
    for factor in _BEFORE_A_FACTOR.finditer(text):
        pieces[factor.end() - 1] += "*"
    for root in _A_BARE_ROOT.finditer(text):
        pieces[root.start()] += "("
        pieces[root.end() - 1] += ")"
    for arrow in _BECOMES.finditer(text):
        pieces[arrow.start()] = "<-"
    return pieces


def _spelling(char: str) -> str:
    if char in _SPELT:
        return _SPELT[char]
    if "─" <= char <= "╿":  # corners and junctions
        return "+"
    plain = unicodedata.normalize("NFKC", char)
    return plain if plain.isascii() else char
