"""Draws a plot's shapes in cells, in whatever way the terminal can show."""

from itertools import product

from rich.text import Text

from tutor.shapes.plot import Drawing, HalfPlanes, Kind, Stroke
from tutor.ui.medium import Medium, medium
from tutor.ui.palette import HEIGHTS, NEGATIVE, POSITIVE, POSITIVES, on_shade
from tutor.ui.pictures.canvas import Canvas, Point
from tutor.ui.pictures.plot.frame import Frame
from tutor.ui.pictures.plot.markers import label_cells, marker_cells
from tutor.ui.pictures.plot.shading import shades
from tutor.ui.pictures.plot.strokes import in_dots, in_halves, in_slashes, slash

_ROLES = {Kind.CURVE: "accent", Kind.BOUNDARY: "accent", Kind.GUIDE: "faint", Kind.TANGENT: "warn", Kind.PATH: "warn"}
_ROLES[Kind.SECOND_CURVE] = "good"
# Without colour, a shade is a pattern that repeats along the row. The other shades are left blank.
_PATTERNS = {
    Medium.BLOCKS: {**dict.fromkeys(POSITIVES, "░"), HEIGHTS[0]: "▒", HEIGHTS[1]: "░", HEIGHTS[3]: "░"},
    Medium.ASCII: {**dict.fromkeys(POSITIVES, "+ "), HEIGHTS[0]: "=", HEIGHTS[1]: ":", HEIGHTS[3]: "."},
}
_MARKERS = {None: "◆", True: "●", False: "○"}


def paint(drawing: Drawing, frame: Frame) -> list[Text]:
    painter = _Painter(drawing, frame)
    painter.axes()
    painter.regions()
    for stroke in drawing.strokes:
        painter.stroke(stroke)
    painter.markers()
    painter.legend()
    return painter.canvas.lines()


class _Painter:
    def __init__(self, drawing: Drawing, frame: Frame) -> None:
        self.drawing = drawing
        self.frame = frame
        self.medium = medium()
        rows_of_words = 3 if frame.has_key_row else 2  # the legend and the scale, and perhaps the key
        self.canvas = Canvas(frame.width, frame.up.cells + rows_of_words)
        self.shades = shades(drawing, frame)
        self._stroked: set[Point] = set()

    def axes(self) -> None:
        canvas = self.canvas
        across = self.frame.across
        up = self.frame.up
        left = self.frame.left
        x0 = left + min(max(round(across.at(0)), 0), across.cells - 1)
        y0 = up.cells - min(max(round(up.at(0)), 0), up.cells - 1)
        if self.drawing.lattice or not self.shades:  # they would break up the rings of a loss
            if up.low <= 0 <= up.high:  # at any other height, it would be taken for 0
                canvas.trace([(left, y0), (left + across.cells - 1, y0)], lit=False)
            canvas.trace([(x0, 1), (x0, up.cells)], lit=False)
        for y, label in up.ticks():
            canvas.write(left - 1 - len(label), up.cells - y, label, "muted")
        free = 0
        for x, label in across.ticks():
            start = left + x - (len(label) - 1 if self.drawing.lattice else len(label) // 2)
            start = min(start, canvas.width - len(label))
            if start >= free:
                canvas.write(start, up.cells + 1, label, "muted")
                free = start + len(label) + 1
        for (x, _), (y, _) in product(across.ticks(), up.ticks()) if self.drawing.lattice else ():
            if canvas.is_blank(left + x, up.cells - y) and not self._pattern(x, up.cells - 1 - y):
                canvas.write(left + x, up.cells - y, "·", "faint")
        if canvas.width > left + across.cells + len(self.drawing.axes[0]):
            canvas.write(left + across.cells + 1, y0, self.drawing.axes[0], "muted")

    def regions(self) -> None:
        for y, (uppers, lowers) in enumerate(zip(self.shades[::2], self.shades[1::2], strict=True)):
            for x, (upper, lower) in enumerate(zip(uppers, lowers, strict=True)):
                is_blank = self.canvas.is_blank(self.frame.left + x, 1 + y)
                if self.medium is Medium.COLOUR:
                    self.canvas.shade(self.frame.left + x, 1 + y, lower)
                    if is_blank and upper != lower:
                        self._write(x, y, "▀", upper)
                elif is_blank and (pattern := self._pattern(x, y)):
                    self._write(x, y, pattern[x % len(pattern)], "faint")

    def stroke(self, stroke: Stroke) -> None:
        if stroke.kind is Kind.PATH or (stroke.kind is Kind.SECOND_CURVE and not self._is_solid(stroke)):
            cells = in_dots(stroke, self.frame)
        elif self._is_solid(stroke):
            cells = in_halves(stroke, self.frame, "▀▄█")
        elif stroke.kind is Kind.CURVE:
            cells = in_halves(stroke, self.frame, "'.:")
        elif stroke.kind is Kind.BOUNDARY:
            cells = in_halves(stroke, self.frame, "***")
        else:
            cells = in_slashes(stroke, self.frame)
        self._stroked |= cells.keys()
        for (x, y), glyph in cells.items():
            self._write(x, y, glyph, _ROLES[stroke.kind])
            if glyph == "▄" and self.shades and self.medium is Medium.COLOUR:
                self.canvas.shade(self.frame.left + x, 1 + y, self.shades[2 * y][x])

    def markers(self) -> None:
        markers = marker_cells(self.drawing, self.frame)
        for (x, y), marker in label_cells(markers, self.frame, self._stroked, lattice=self.drawing.lattice).items():
            self._write(x, y, marker.label, "")
            if marker.is_wrong:
                self._write(x + len(marker.label) - 1, y, marker.label[-1], "bad")
        for (x, y), marker in markers.items():
            self._write(x, y, _MARKERS[marker.positive], "lit" if marker.lit and self.drawing.lattice else "strong")

    def legend(self) -> None:
        names = [Text(self.drawing.axes[1], "muted"), Text(self.drawing.title, "strong")]
        lines = [
            Text.assemble((self._sample(stroke), _ROLES[stroke.kind]), (f" {stroke.label}", "muted"))
            for stroke in sorted(self.drawing.strokes, key=lambda stroke: stroke.kind is not Kind.CURVE)
            if stroke.label
        ]
        if self.frame.has_key_row:
            self._write_entries(0, names + lines)
            self._write_entries(self.canvas.height - 1, self._shade_key())
        elif self.drawing.compares_paths:  # their names matter more than the shades
            self._write_entries(0, names + lines + self._shade_key())
        else:
            self._write_entries(0, names + self._shade_key() + lines)

    def _shade_key(self) -> list[Text]:
        if not isinstance(self.drawing.regions, HalfPlanes):
            meanings = {HEIGHTS[0]: "lowest"} if self.shades else {}
        elif self.drawing.large:  # the words beside it speak of the blue side
            meanings = {} if self.medium is Medium.COLOUR else {POSITIVE: "is the “blue” side"}
        elif self.medium is Medium.COLOUR:
            meanings = {POSITIVE: "z > 0", NEGATIVE: "z < 0"}
        else:
            meanings = {POSITIVE: "z > 0"}  # the other side is left blank
        return [Text.assemble(self._swatch(shade), (f" {words}", "muted")) for shade, words in meanings.items()]

    def _write_entries(self, y: int, entries: list[Text]) -> None:
        """Writes as many of the entries as fit on this row."""
        x = 0
        for entry in entries:
            if entry and x + len(entry) <= self.canvas.width:
                self.canvas.place(x, y, entry)
                x += len(entry) + 2

    def _is_solid(self, stroke: Stroke) -> bool:
        """Without colour only the main line is solid, so that the others can be told from it."""
        if self.medium is Medium.BLOCKS:
            return stroke.kind in (Kind.CURVE, Kind.BOUNDARY)
        return self.medium is Medium.COLOUR

    def _sample(self, stroke: Stroke) -> str:
        if self._is_solid(stroke):
            return "━"
        samples = {Kind.BOUNDARY: "*", Kind.CURVE: ":", Kind.SECOND_CURVE: "•"}
        return samples.get(stroke.kind) or slash(*stroke.segments[0], self.frame)

    def _swatch(self, shade: str) -> tuple[str, str]:
        if self.medium is Medium.COLOUR:
            return "  ", on_shade("", shade)
        sample = _PATTERNS[self.medium][shade][0]
        return "===" if sample == "=" else sample, "faint"  # alone, it would make an equation of "y  = lowest"

    def _pattern(self, x: int, y: int) -> str:
        if self.medium is Medium.COLOUR or not self.shades:
            return ""
        shade = self.shades[2 * y + 1][x]
        if self.medium is Medium.ASCII and self.drawing.compares_paths and shade != HEIGHTS[0]:
            return ""  # a path is drawn in the same dots as the higher bands
        return _PATTERNS[self.medium].get(shade, "")

    def _write(self, x: int, y: int, text: str, role: str) -> None:
        self.canvas.write(self.frame.left + x, 1 + y, text, role)
