"""Several equations that are typed in one field, as a book prints them in one sentence."""

import re

from tutor.practice.own.named_values import NAME

# A comma or a joining word parts two equations only where a new left side follows it, such as "h =" or "g(z) =".
_JOINT = re.compile(rf"(?:,\s*|,?\s+(?:and|with|where)\s+)(?={NAME}(?:\([^()]*\))?\s*=(?!=))")
_A_VALUE = re.compile(rf"{NAME}\s*=\s*([-−+]?\s*[\d.,/]+(e-?\d+)?|\[[-−\d.,;/\s\[\]]+\])")
_A_SEMICOLON = re.compile(r";(?![^\[=]*\])")  # but not one between the rows of a matrix


def equations_and_values(text: str) -> tuple[list[str], list[str]]:
    """In a sentence, "x = 1" gives a value. By itself, or between semicolons, it is an equation, as in a file."""
    equations, values = list[str](), list[str]()
    for sentence in filter(None, map(str.strip, _A_SEMICOLON.split(text))):
        parts = _JOINT.split(sentence)
        if len(parts) == 1:
            equations.append(sentence)
            continue
        for part in (part.strip().rstrip(".,") for part in parts):
            if _A_VALUE.fullmatch(part):
                values.append(part)
            else:
                equations.append(part)
    return equations, values
