"""ASCII mode: one filter over each line that is drawn."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from tutor import plain
from tutor.plain import spelt

_SPARE_COLUMNS = 8  # at most; some spellings are longer than their symbols
_FILLERS = " ─━"


class InAscii(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        line = "".join(segment.text for segment in segments)
        if line.isascii():
            return segments
        styles = [segment.style for segment in segments for _ in segment.text]
        respelt_line = list(Segment.simplify(map(Segment, respelt(line), styles)))
        return Segment.adjust_line_length(respelt_line, Segment.get_line_length(segments), styles[-1])


def usable(width: int) -> int:
    """Returns the part of a width that mathematics can be laid out in, so that it still fits once it is respelt."""
    return width - min(_SPARE_COLUMNS, width // 9) if plain.wanted() else width


def as_shown(text: str) -> str:
    """Spells a label in ASCII now, if that is wanted.

    A label that is only as wide as its text has no room to be respelt afterwards.
    """
    return "".join(spelt(text)) if plain.wanted() else text


def respelt(line: str) -> list[str]:
    """Returns each character's spelling in ASCII.

    Longer spellings take their room from the next gap or rule, so that columns stay in line.
    """
    pieces, excess = spelt(line), 0
    spare = [char in _FILLERS and line[at + 1 : at + 2] in (char, "") for at, char in enumerate(line)]
    for at, piece in enumerate(pieces):
        excess += len(piece) - 1
        if excess and spare[at]:
            pieces[at], excess = "", excess - 1
    # Any room that is still needed comes from earlier gaps, and then from the spaces between terms.
    gaps = [at for at, char in enumerate(line) if pieces[at] and (spare[at] or char == " ")]
    for at in sorted(gaps, key=lambda at: not spare[at])[:excess]:
        pieces[at] = ""
    return pieces
