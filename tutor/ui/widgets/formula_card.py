"""A topic's formulas, as lines."""

from rich.text import Text

from tutor import texts
from tutor.ui.text import blank_if, definitions


def formula_card(topic: str, width: int, *, airy: bool = False) -> list[Text]:
    return [*blank_if(airy), *definitions(texts.topic(topic).formulas, width, airy=airy)]
