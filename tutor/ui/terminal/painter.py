"""Remembers what the terminal shows, and cuts each of Textual's frames down to the cells that differ.

Textual sends a new screen in full two or three times, and a widget's whole line for a change of one cell.
"""

import re
from collections.abc import Iterator
from itertools import repeat

from rich.cells import cell_len, get_character_cell_size

Cell = tuple[str, str]  # a style and a character; the right half of a wide character has no character

_MOVE = re.compile(r"\x1b\[(\d+);(\d+)H")
_STYLE = re.compile(r"\x1b\[([\d;]*)m")
_PLAIN = "0"


class _UnknownEffectError(Exception):
    """The frame holds more than styled text of a dependable width: a link or a joined emoji, for example."""


class Painter:
    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._forget()

    def changes(self, output: str) -> str:
        """Returns what must be sent to have the effect of `output`."""
        if not _MOVE.match(output):  # not a frame, but the bell or text for the clipboard, for example
            return output
        try:
            stretches = list(_stretches(output))
        except _UnknownEffectError:
            self._forget()
            return output
        sent = []
        style = _PLAIN
        cursor = (-1, -1)
        for left, y, cells in stretches:
            x, changed = self._record(left, y, cells)
            if changed:
                sent.append("" if cursor == (x, y) else _move(x, y))
                cursor = (x + len(changed), y)
            for new_style, character in changed:
                sent.append(character if new_style == style else f"\x1b[0;{new_style}m{character}")
                style = new_style
        last_x, last_y, _ = stretches[-1]  # a frame ends by placing the cursor
        return "".join([*sent, "\x1b[0m", _move(last_x, last_y)]) if sent else ""

    def _record(self, left: int, y: int, cells: list[Cell]) -> tuple[int, list[Cell]]:
        """Returns the cells from the first that is new to the last, and the column at which they start."""
        # Just after a resize a frame can be too large, and what falls outside would land on the last row or column.
        row = self._shown[y] if y < self._height else []
        new = [at for at, (old, cell) in enumerate(zip(row[left:], cells, strict=False)) if old != cell]
        if not new:
            return left, []
        first, end = new[0], new[-1] + 1
        if not cells[first][1]:  # a wide character is sent whole
            first -= 1
        row[left + first : left + end] = cells[first:end]
        if end < len(cells) and not cells[end][1]:
            end += 1
        return left + first, cells[first:end]

    def _forget(self) -> None:
        self._shown: list[list[Cell | None]] = [[None] * self._width for _ in range(self._height)]


def _move(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"


def _stretches(frame: str) -> Iterator[tuple[int, int, list[Cell]]]:
    """A frame is a series of moves, each followed by styled text. Yields each column, row and cells."""
    _, *parts = _MOVE.split(frame)
    for row, column, styled in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        runs = [_PLAIN, *_STYLE.split(styled.removesuffix("\n"))]  # Textual resets the style after each run
        cells: list[Cell] = []
        for style, text in zip(runs[::2], runs[1::2], strict=True):
            cells += zip(repeat(style), _characters(text))
        yield int(column) - 1, int(row) - 1, cells


def _characters(text: str) -> list[str]:
    """Splits the text into one string for each cell."""
    if text.isascii() and text.isprintable():
        return list(text)
    cells: list[str] = []
    for character in text:
        if width := get_character_cell_size(character):
            cells += [character] + [""] * (width - 1)
        elif character >= "\xa0" and cells and cells[-1]:  # an accent, such as the bar of x̄
            cells[-1] += character
        else:
            raise _UnknownEffectError
    if len(cells) != cell_len(text):
        raise _UnknownEffectError
    return cells
