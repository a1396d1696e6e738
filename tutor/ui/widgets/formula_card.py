"""A topic's formulas, as lines."""

from rich.text import Text

from tutor import texts
from tutor.ui.text import blank_if, definitions


def formula_card(topic: str, width: int, *, airy: bool = False) -> list[Text]:
    formulas = texts.topic(topic).formulas
    column = max(len(term) for term, _ in formulas)
    blocks = (definitions([(term.ljust(column), formula)], width) for term, formula in formulas)
    return [line for block in blocks for line in (*blank_if(airy), *block)]
