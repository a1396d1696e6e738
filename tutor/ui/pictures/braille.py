"""Fine lines, in Braille dots: two across and four down to a cell."""

from collections import defaultdict

from tutor.ui.pictures.canvas import Canvas

Spot = tuple[float, float]  # in cells, with whole numbers at their centres

DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))


class Ink:
    """Dots of one colour, within a rectangle of a canvas."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self._cells: dict[tuple[int, int], int] = defaultdict(int)

    def dot(self, spot: Spot) -> None:
        if -0.5 <= spot[0] < self.columns - 0.5 and -0.5 <= spot[1] < self.rows - 0.5:
            x, across = divmod(int(spot[0] * 2 + 1), 2)
            y, down = divmod(int(spot[1] * 4 + 2), 4)
            self._cells[x, y] |= DOTS[across][down]

    def line(self, start: Spot, end: Spot, *, dashed: bool = False) -> None:
        dx, dy = end[0] - start[0], end[1] - start[1]
        dots = min(int(max(abs(dx) * 2, abs(dy) * 4)) + 1, 2000)
        for index in range(0, dots + 1, 2 if dashed else 1):
            self.dot((start[0] + dx * index / dots, start[1] + dy * index / dots))

    def lay(self, canvas: Canvas, left: int, top: int, style: str) -> None:
        for (x, y), dots in self._cells.items():
            canvas.write(left + x, top + y, chr(0x2800 + dots), style)
