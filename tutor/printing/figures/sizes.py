"""The room that a figure has, and the room that its labels take. Lengths are in points."""

import re
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from tutor.printing.document import Point
from tutor.printing.maths import HIGH, LOW

PAGE_WIDTH = 475  # between the margins, with a little to spare
LABEL_HEIGHT = 10
_LABEL_SIZE = 9  # as in templates/figures.typ
_EMS = dict.fromkeys(f"{LOW}{HIGH}", 0.42) | dict.fromkeys(" .,′|", 0.29) | dict.fromkeys("()[]", 0.39)
_EMS |= dict.fromkeys("0123456789/", 0.5) | dict.fromkeys("+−=≈<>≤≥·", 0.78) | dict.fromkeys("×→…mMW", 1.05)


def text_width(text: str) -> float:
    """An estimate that errs on the wide side, since only Typst knows the font."""
    text = re.sub(r"(?<=\d)e(?=−?\d)", " × 10", text)  # as it will be set
    return _LABEL_SIZE * sum(_ems(char) for char in text if not combining(char))


def _ems(char: str) -> float:
    if char in _EMS:
        return _EMS[char]
    if east_asian_width(char) == "W":
        return 1.0
    return 0.78 if char.isupper() else 0.57


class Box(NamedTuple):
    x: float  # of its centre
    y: float
    width: float
    height: float = LABEL_HEIGHT

    def overlaps(self, other: "Box") -> bool:
        across, down = (self.width + other.width) / 2, (self.height + other.height) / 2
        return abs(self.x - other.x) < across and abs(self.y - other.y) < down

    def is_crossed_by(self, start: Point, end: Point) -> bool:
        return self.clipped(start, end) is not None

    def clipped(self, start: Point, end: Point) -> tuple[Point, Point] | None:
        """The part of a straight line that lies inside it."""
        first, last = 0.0, 1.0  # shares of the way along the line
        for centre, size, begins, ends in zip((self.x, self.y), (self.width, self.height), start, end, strict=True):
            low, high = centre - size / 2 - begins, centre + size / 2 - begins
            if ends != begins:
                enters, leaves = sorted((low / (ends - begins), high / (ends - begins)))
                first, last = max(first, enters), min(last, leaves)
            elif not low <= 0 <= high:
                return None
        return (along(start, end, first), along(start, end, last)) if first <= last else None


def along(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
