"""Ways to put pieces of text into rows."""

import re
from collections.abc import Iterable

from rich.text import Span, Text

from tutor import plain


def shown_width(text: Text) -> int:
    """Returns the text's width on screen. ASCII spells some symbols with several characters."""
    return len("".join(plain.spelt(text.plain))) if plain.wanted() else text.cell_len


def flowed(pieces: Iterable[Text], width: int, indent: int = 0, gap: int = 2) -> list[Text]:
    """Puts as many pieces in each row as fit, and indents the later rows. Only a piece wider than a row is broken."""
    rows: list[Text] = []
    room = max(width - indent, 1)
    for piece in pieces:
        if rows and shown_width(rows[-1]) + gap + shown_width(piece) <= width:
            rows[-1] = Text.assemble(rows[-1], " " * gap, piece)
            continue
        for part in _broken(piece, room):
            rows.append(Text.assemble(" " * indent if rows else "", part))
    return rows


def _broken(piece: Text, width: int) -> list[Text]:
    """Breaks a piece at spaces if it can, so that a number stays whole, and outside brackets if it can."""
    if len(piece) <= width:
        return [piece]
    closed_up = re.sub(r"\([^()]*\)", lambda match: match[0].replace(" ", "_"), piece.plain)
    space = closed_up.rfind(" ", 0, width)
    if space < 0:
        space = piece.plain.rfind(" ", 0, width)
    at = width if space < 0 else space + 1
    return [piece[:at], *_broken(piece[at:], width)]


def with_long_runs(line: Text) -> Text:
    """Returns a line that looks the same, but has each gap in the style of the text before it.

    A change of style costs about 40 bytes in true colour, and gaps would otherwise double their number.
    """
    styles = [str(line.style)] * len(line)
    for start, end, style in line.spans:
        styles[start:end] = [str(style)] * (end - start)
    runs: list[tuple[int, str]] = []
    only_gaps = False  # so far, in the last run
    for at, (character, style) in enumerate(zip(line.plain, styles, strict=True)):
        if runs and style != runs[-1][1] and _background(style) == _background(runs[-1][1]):
            if character == " ":
                continue
            if only_gaps:
                runs[-1] = runs[-1][0], style
        if not runs or style != runs[-1][1]:
            runs.append((at, style))
            only_gaps = True
        only_gaps = only_gaps and character == " "
    ends = [*(start for start, _ in runs[1:]), len(line)]
    spans = [Span(start, end, style) for (start, style), end in zip(runs, ends, strict=False) if style]
    return Text(line.plain, spans=spans)


def _background(style: str) -> str:
    return style if style == "wanted" else style.partition(" on ")[2]
