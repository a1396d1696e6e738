"""A grid of styled characters to draw on."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby, pairwise

from rich.text import Text

Point = tuple[int, int]

# Indexed by the directions that a line leaves a cell in: up 1, right 2, down 4, left 8.
_LIGHT = " │─╰││╭├─╯─┴╮┤┬┼"
_HEAVY = " ┃━┗┃┃┏┣━┛━┻┓┫┳╋"
_DIRECTIONS = {(0, -1): 1, (1, 0): 2, (0, 1): 4, (-1, 0): 8}


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self._rows = [[(" ", "")] * width for _ in range(height)]

    def write(self, x: int, y: int, text: str, style: str = "") -> None:
        self._rows[y][x : x + len(text)] = [(character, style) for character in text]

    def place(self, x: int, y: int, text: Text) -> None:
        self.write(x, y, text.plain, str(text.style))
        for start, end, style in text.spans:
            self.write(x + start, y, text.plain[start:end], str(style))

    def trace(self, paths: Iterable[list[Point]], style: str, *, heavy: bool = False) -> None:
        """Draw paths, each given by its corners, with junctions where they meet."""
        leaving: dict[Point, int] = defaultdict(int)
        for path in paths:
            for (x, y), (to_x, to_y) in pairwise(path):
                dx, dy = (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)
                while (x, y) != (to_x, to_y):
                    leaving[x, y] |= _DIRECTIONS[dx, dy]
                    x, y = x + dx, y + dy
                    leaving[x, y] |= _DIRECTIONS[-dx, -dy]
        for (x, y), directions in leaving.items():
            self.write(x, y, (_HEAVY if heavy else _LIGHT)[directions], style)

    def lines(self) -> list[Text]:
        return [
            Text.assemble(
                *(("".join(c for c, _ in run), style) for style, run in groupby(row, key=lambda c: c[1]))
            )
            for row in self._rows
        ]
