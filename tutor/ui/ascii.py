"""ASCII mode: one filter over each line that is drawn."""

from rich.segment import Segment
from textual.strip import Strip

from tutor.plain import spelt

SPARE_COLUMNS = 8  # left free, as some spellings are longer than their symbols
_FILLERS = " ─━"


def in_ascii(strip: Strip) -> Strip:
    styles = [segment.style for segment in strip for _ in segment.text]
    return Strip(map(Segment, respelt(strip.text), styles)).adjust_cell_length(strip.cell_length)


def respelt(line: str) -> list[str]:
    """Longer spellings take their room from the next gap or rule, so that columns stay in line."""
    pieces, owed = spelt(line), 0
    spare = [char in _FILLERS and line[at + 1 : at + 2] in (char, "") for at, char in enumerate(line)]
    for at, piece in enumerate(pieces):
        owed += len(piece) - 1
        if owed and spare[at]:
            pieces[at], owed = "", owed - 1
    # What is still owed comes from earlier gaps, and then from the spaces between terms.
    gaps = [at for at, char in enumerate(line) if pieces[at] and (spare[at] or char == " ")]
    for at in sorted(gaps, key=lambda at: not spare[at])[:owed]:
        pieces[at] = ""
    return pieces
