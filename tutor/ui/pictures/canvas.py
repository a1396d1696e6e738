"""A grid of styled characters to draw on, where lines join up as they meet."""

import unicodedata
from collections import defaultdict
from functools import cache
from itertools import groupby, pairwise

from rich.text import Text

from tutor.ui.palette import on_shade

Point = tuple[int, int]

_UP, _RIGHT, _DOWN, _LEFT = 1, 2, 4, 8
_DIRECTIONS = {(0, -1): _UP, (1, 0): _RIGHT, (0, 1): _DOWN, (-1, 0): _LEFT}
_WORDS = {"UP": _UP, "RIGHT": _RIGHT, "DOWN": _DOWN, "LEFT": _LEFT}
_WORDS |= {"VERTICAL": _UP | _DOWN, "HORIZONTAL": _LEFT | _RIGHT}


@cache
def _glyphs() -> dict[tuple[int, int], str]:
    """Returns the box-drawing characters by their arms and their heavy arms, as their Unicode names give them."""
    glyphs = {}
    for glyph in [*map(chr, [*range(0x2500, 0x2504), *range(0x250C, 0x254C), *range(0x257C, 0x2580)]), *"╭╮╯╰"]:
        arms = heavy_arms = 0
        heavy = False
        for clause in unicodedata.name(glyph).split(" AND "):
            heavy = "HEAVY" in clause or (heavy and "LIGHT" not in clause)
            named = sum(_WORDS.get(word, 0) for word in clause.split())
            arms |= named
            if heavy:
                heavy_arms |= named
        glyphs[arms, heavy_arms] = glyph
    for arm in (_UP, _RIGHT, _DOWN, _LEFT):  # a loose end fills its cell
        through = _WORDS["VERTICAL" if arm in (_UP, _DOWN) else "HORIZONTAL"]
        glyphs[arm, 0] = glyphs[through, 0]
        glyphs[arm, arm] = glyphs[through, through]
    return glyphs


def _sign(number: int) -> int:
    return max(-1, min(number, 1))


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._written: dict[Point, tuple[str, str]] = {}
        self._arms: dict[Point, int] = defaultdict(int)
        self._lit_arms: dict[Point, int] = defaultdict(int)
        self._shades: dict[Point, str] = {}

    def shade(self, x: int, y: int, shade: str) -> None:
        """Colours a cell's background, whatever is written on it."""
        self._shades[x, y] = shade

    def is_blank(self, x: int, y: int) -> bool:
        return (x, y) not in self._written and (x, y) not in self._arms

    def write(self, x: int, y: int, text: str, style: str = "") -> None:
        """Writes text, which covers any line."""
        self._written.update({(x + index, y): (character, style) for index, character in enumerate(text)})

    def place(self, x: int, y: int, text: Text) -> None:
        self.write(x, y, text.plain, str(text.style))
        for start, end, style in text.spans:
            self.write(x + start, y, text.plain[start:end], str(style))

    def trace(self, corners: list[Point], *, lit: bool) -> None:
        """Draws a line through the corners. A lit line is heavy as well as coloured."""
        for arms in [self._arms, self._lit_arms] if lit else [self._arms]:
            for (x, y), (to_x, to_y) in pairwise(corners):
                dx, dy = _sign(to_x - x), _sign(to_y - y)
                while (x, y) != (to_x, to_y):
                    arms[x, y] |= _DIRECTIONS[dx, dy]
                    x, y = x + dx, y + dy
                    arms[x, y] |= _DIRECTIONS[-dx, -dy]

    def lines(self) -> list[Text]:
        cells = {
            point: (_glyphs()[arms, self._lit_arms[point]], "accent" if self._lit_arms[point] else "faint")
            for point, arms in self._arms.items()
        } | self._written
        for point, shade in self._shades.items():
            character, style = cells.get(point, (" ", ""))
            cells[point] = character, on_shade(style, shade)
        lines = []
        for y in range(self.height):
            runs = groupby((cells.get((x, y), (" ", "")) for x in range(self.width)), key=lambda cell: cell[1])
            lines.append(Text.assemble(*(("".join(cell[0] for cell in run), style) for style, run in runs)))
        return lines
