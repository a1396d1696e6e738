"""Every topic's formulas and traps, on two sides of A4."""

import re

from tutor import texts
from tutor.printing.document import Block, Item, Lines, Part, Prose, Stage
from tutor.printing.prose import prose
from tutor.topics import TOPICS

_TRAPS = "Traps in the exam"  # the section of a topic's notes
_LONGEST_FORMULA = 76  # characters; a longer one is a few sentences, which tall fractions would break up


def formula_sheet(title: str) -> Part:
    items = [Item(str(number), texts.topic(topic).title, _blocks(topic)) for number, topic in enumerate(TOPICS, 1)]
    return Part(title, "Formulas and traps", items, layout="formulas")


def traps(topic: str) -> list[str]:
    text = next(section.text for section in texts.notes(topic).sections if section.title == _TRAPS)
    return [" ".join(bullet.split()) for bullet in re.split("^- ", text, flags=re.MULTILINE) if bullet.strip()]


def _blocks(topic: str) -> list[Block]:
    formulas = [(prose(name), _spaced(text)) for name, text in texts.topic(topic).formulas]
    return [Lines(formulas, "terms"), Stage((_TRAPS,)), Lines([((), prose(trap)) for trap in traps(topic)], "bullets")]


def _spaced(text: str) -> Prose:
    """Formulas that share a line on the screen stand one under another."""
    fractions = len(text) <= _LONGEST_FORMULA
    pieces = [piece for each in re.split(" {2,}", text) for piece in ("\n", *prose(each, fractions=fractions))]
    return tuple(pieces[1:])
