"""Small helpers for laying out lines of text. Nothing here reads markup, so users' text stays text."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from tutor import plain

EIGHTHS = " ▁▂▃▄▅▆▇█"  # the top cell of an upright bar, by how many eighths of it are filled
_GLUE = "\xa0"  # a space at which `wrap` does not break a line
_GAP = " " * 4  # between two formulas of one definition
_FILLER = "\uffff"  # a non-character, which holds a column while text is wrapped
_LEAST_BESIDE = 28  # columns


def wrap(text: str, width: int, style: str = "", lead: Text | None = None) -> list[Text]:
    """Wraps the text in lines that hang under `lead`.

    A short equation such as "t = 1", or a bracket of symbols, is not broken.
    """
    lead = lead or Text()
    glued = re.sub(r"(?<=\S) ([=−+→←≥≤<>]) (?=(\S\u0302?){1,7}( |$))", rf"{_GLUE}\1{_GLUE}", text)
    glued = re.sub(r"\([^()]{1,24}\)|\[[^][]{1,36}\]| ?\bln ", lambda match: _unbroken_unless_prose(match[0]), glued)
    if plain.wanted():  # η becomes "eta" when it is drawn, so it needs three columns
        glued = "".join(char.ljust(len(piece), _FILLER) for char, piece in zip(glued, plain.spelt(glued), strict=True))
    room = max(width - lead.cell_len, 10)
    # What is too long for one line is broken at its spaces after all, so that no number is cut in two.
    runs = (run for whole in glued.split(" ") for run in _short_enough(whole, room))
    rows = [row.replace(_FILLER, "") for row in textwrap.wrap(" ".join(runs), room, break_on_hyphens=False)]
    indent = " " * lead.cell_len
    return [Text.assemble(indent if i else lead, (row.replace(_GLUE, " "), style)) for i, row in enumerate(rows)]


def _short_enough(run: str, room: int) -> list[str]:
    """A run that is too long is broken outside its brackets first."""
    if len(run) <= room:
        return [run]
    parts = re.split(rf"{_GLUE}(?![^()]*\))", run)
    return [part.replace(_GLUE, " ") if len(part) > room else part for part in parts]


def padded(text: str, width: int) -> str:
    """Pads as `str.ljust` does, but by cells: the hat of m̂ is a character that takes no cell."""
    return text + " " * (width - cell_len(text))


def unbroken(text: str) -> str:
    """Glues the words together, so that `wrap` keeps them on one line."""
    return text.replace(" ", _GLUE)


def _unbroken_unless_prose(text: str) -> str:
    is_prose = re.search(r"[a-z]{3}", text)
    return text if is_prose else unbroken(text)


def fitted(line: Text, width: int, *, pad: bool = False) -> Text:
    line = line.copy()
    line.truncate(max(width, 0), overflow="ellipsis", pad=pad)
    return line


def spread(left: Text, right: Text, width: int) -> Text:
    """Returns one line with its two parts at either end."""
    return Text.assemble(fitted(left, width - right.cell_len - 1, pad=True), " ", right)


def indented(lines: Iterable[Text], by: int) -> list[Text]:
    return [Text.assemble(" " * by, line) for line in lines]


def width_of(lines: Iterable[Text]) -> int:
    return max((line.cell_len for line in lines), default=0)


def centred(lines: Sequence[Text], width: int) -> list[Text]:
    return indented(lines, max(0, width - width_of(lines)) // 2)


def centred_in_height(lines: Sequence[Text], height: int) -> list[Text]:
    """Adds blank lines above, so that the lines stand in the middle of the height."""
    return [Text()] * max((height - len(lines)) // 2, 0) + list(lines)


def blank_if(is_wanted: bool) -> list[Text]:
    """Returns one blank line if it is wanted, and otherwise no lines."""
    return [Text()] if is_wanted else []


def side_by_side(blocks: Sequence[Sequence[Text]], gap: int) -> list[Text]:
    widths = list(map(width_of, blocks))
    return [
        Text(" " * gap).join(fitted(part, each, pad=True) for part, each in zip(parts, widths, strict=True))
        for parts in zip_longest(*blocks, fillvalue=Text())
    ]


def heading(title: str, width: int, style: str = "muted") -> Text:
    return Text.assemble((title, style), (" " if title else ""), ("─" * (width - len(title) - 1), "faint"))


def definitions(rows: Sequence[tuple[str, str]], width: int, *, airy: bool = False) -> list[Text]:
    """Puts terms in a column beside their texts or, where that leaves too little room, above them.

    With `airy`, a blank line parts the rows.
    """
    column = max((len(term) for term, _ in rows), default=0) + 3
    lines: list[Text] = []
    for term, text in rows:
        lines += blank_if(airy and bool(lines))
        if width - column < _LEAST_BESIDE:
            lines += [*wrap(term, width, "accent"), *_defined(text, width, Text("  "))]
        else:
            lines += _defined(text, width, Text(f"{term:{column}}", "accent"))
    return lines


def _defined(text: str, width: int, lead: Text) -> list[Text]:
    """Formulas with a wide gap between them share a line if they fit, and otherwise have one each."""
    first, *rest = text.split(_GAP) if lead.cell_len + len(text) > width else [text]
    below = Text(" " * lead.cell_len)
    return wrap(first, width, lead=lead) + [line for part in rest for line in wrap(part, width, lead=below)]


def meter(share: float, width: int, style: str = "accent") -> Text:
    filled = round(share * width)
    return Text.assemble(("━" * filled, style), ("─" * (width - filled), "faint"))


def alert(text: str, width: int) -> list[Text]:
    """Wraps a warning. Empty text gives no lines."""
    return wrap(text, width, "warn", Text("! ", "warn"))


def pressable(text: Text, key: str) -> Text:
    """Makes a click on the text act as a press of `key`."""
    text.stylize(Style(meta={"press": key}))
    return text


def pickable(text: Text, target: int) -> Text:
    """Makes a click on the text hand `target` to its screen."""
    text.stylize(Style(meta={"pick": target}))
    return text


def worded(setting: str, task: str, width: int) -> list[Text]:
    """Wraps a question, with its task in bold. The task starts a new line unless that takes one more row."""
    apart = wrap(setting, width) + wrap(task, width)
    together = wrap(f"{setting} {task}".strip(), width)
    lines = apart if len(apart) <= len(together) else together
    left = len(task)
    for line in reversed(lines):
        if left > 0:
            line.stylize("strong", max(0, len(line) - left))
        left -= len(line) + 1
    return lines


def option_lines(leads: Sequence[Text], options: Sequence[str], width: int, *, airy: bool) -> list[Text]:
    """Lists the options one under another or, where they are short, several to a row.

    A click picks one by its position.
    """
    blocks = [
        [pickable(line, index) for line in wrap(option, width, lead=lead)]
        for index, (lead, option) in enumerate(zip(leads, options, strict=False))
    ]
    column = max(map(width_of, blocks)) + 2
    across = width // column
    if across > 1:
        across = 2 if across == 3 and len(blocks) == 4 else across
        cells = [fitted(block[0], column, pad=True) for block in blocks]
        blocks = [[Text().join(cells[start : start + across])] for start in range(0, len(cells), across)]
    gap = blank_if(airy)
    return gap + [line for block in blocks for line in block + gap]


def clock(seconds: float) -> str:
    return "{:02}:{:02}".format(*divmod(round(seconds), 60))
