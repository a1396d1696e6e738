"""A nudge, and what it moves: the values before and after, the ratio beside the gradient, and a plot."""

from decimal import Decimal
from itertools import pairwise

from rich.text import Text

from tutor.engine.formula import Ref
from tutor.engine.nudge import Nudge, Nudger
from tutor.engine.numbers import SHOWN_PLACES, places_for, same, show
from tutor.practice.why import Why
from tutor.shapes.plot import Drawing, Kind, Marker, Stroke
from tutor.ui.pictures.plot.frame import fitted_frame
from tutor.ui.pictures.plot.painter import paint
from tutor.ui.text import blank_if, fitted, side_by_side, wrap
from tutor.ui.widgets.why.paths import listed_paths, rate
from tutor.words import listed

_BESIDE, _TABLE = 72, 38  # columns: from which the plot may stand beside the table, and those that the table keeps
_ROWS_TO_STACK = 26
_MOST_PLACES = 12
_TANGENT_SHARE = 0.6  # of the width; it lies over the curve, whose ends must still show
_LARGEST_PLOTTED = Decimal("1e100")


class Nudging:
    def __init__(self, why: Why) -> None:
        """The step's chain must have its numbers."""
        assert why.chain
        self._why = why
        self._chain = why.chain
        self._nudger = Nudger(why.chain)
        self._size = self._nudger.first_size
        self._nudge = self._nudger.nudge(self._size)

    def move(self, by: int) -> None:
        """Moves to a higher or a lower nudge."""
        sizes = self._nudger.sizes
        self._size = sizes[min(max(sizes.index(self._size) + by, 0), len(sizes) - 1)]
        self._nudge = self._nudger.nudge(self._size)

    def lines(self, width: int, height: int) -> list[Text]:
        opening = wrap(f"{self._asked()} Press Left or Right.", width)
        remark = wrap(self._remark(), width, "warn" if self._is_at_a_corner else "muted")
        kept = max(len(remark), 2 if width >= _BESIDE else 3)  # so that the plot keeps its size from nudge to nudge
        if width >= _BESIDE and height < _ROWS_TO_STACK:
            table = [Text(), *self._table(4, _TABLE), Text(), *self._ratio(_TABLE)]
            table[0].pad_right(_TABLE)
            plot = self._plot(width - _TABLE - 2, height - len(opening) - kept - 1)
            return [*opening, *side_by_side([table, plot], 2), Text(), *remark]
        gap = blank_if(height >= _ROWS_TO_STACK)
        lines = [*opening, *gap, *self._table(4 if gap else 0, width), *gap, *self._ratio(width), *gap]
        return lines + self._plot(width, height - len(lines) - kept - len(gap)) + gap + remark

    def briefly(self, width: int) -> list[Text]:
        """Returns a short form, for a small pane beside the drill."""
        return [*wrap(self._asked(), width), *self._table(1, width), *self._ratio(width)[1:2]]

    def _asked(self) -> str:
        return f"Nudge {self._chain.by.symbol} {'up' if self._size > 0 else 'down'} by {show(abs(self._size))}."

    def _table(self, most_between: int, width: int) -> list[Text]:
        """Lists the nudged value, some of those on the way, and the one that is differentiated."""
        chain = self._chain
        passed = {factor.upper.id for path in listed_paths(self._why) for factor in path.factors[:-1]}
        between = [ref for id, ref in chain.refs.items() if id in passed][:most_between]
        rows = [(ref.symbol, *self._before_and_after(ref)) for ref in (chain.by, *between, chain.of)]
        names, olds = (max(len(row[column]) for row in rows) for column in (0, 1))
        return [
            fitted(Text.assemble(f"  {name:{names}}  {old:{olds}}", (" → ", "muted"), (new, "accent")), width)
            for name, old, new in rows
        ]

    def _before_and_after(self, ref: Ref) -> tuple[str, str]:
        """Writes a value before and after the nudge, with enough decimals to show the change."""
        old = self._chain.value(ref.id)
        if not self._nudge:
            return show(old), show(old + self._size) if ref is self._chain.by else "no value"
        new = self._nudge.value(ref.id)
        places = min(max(SHOWN_PLACES, places_for(new - old, 3)), _MOST_PLACES)
        return show(old, places), show(new, places)

    def _ratio(self, width: int) -> list[Text]:
        chain, nudge = self._chain, self._nudge
        is_told = self._why.is_open
        rows = [
            (f"change in {chain.of.symbol}", show(nudge.change) if nudge and is_told else "?", ""),
            ("change ÷ nudge", show(nudge.ratio) if nudge and is_told else "?", "lit"),
            (rate(chain.of, chain.by), show(chain.total) if is_told else "?", "lit"),
        ]
        if chain.asked.negated:
            rows.append((f"{self._why.step.symbol} is minus that", show(-chain.total) if is_told else "?", ""))
        names = max(len(name) for name, _, _ in rows)
        return [fitted(Text.assemble(f"  {name:{names}}  ", (value, style)), width) for name, value, style in rows]

    @property
    def _is_at_a_corner(self) -> bool:
        return bool(self._nudge and (self._nudge.corners_crossed or self._nudge.corners_left))

    def _remark(self) -> str:
        chain, nudge = self._chain, self._nudge
        of = chain.of.symbol
        if not nudge:
            return f"{of} has no value there. Try a smaller nudge."
        if corners := nudge.corners_left:
            return (
                f"This is exactly a corner of {_names(corners)}, where the two sides have different slopes. "
                "The gradient follows the problem's rule, so it may not match the ratio."
            )
        if corners := nudge.corners_crossed:
            return (
                f"This nudge crosses a corner of {_names(corners)}, where the slope jumps. "
                "The gradient only tells you about this side of it."
            )
        if not self._why.is_open:
            return f"Divide the change in {of} by the nudge. For a small nudge, that is close to the gradient."
        return self._comparison(nudge)

    def _comparison(self, nudge: Nudge) -> str:
        chain = self._chain
        if not (chain.total or nudge.change):
            return f"{chain.of.symbol} does not move at all, so the gradient is 0."
        if same(nudge.ratio, chain.total):
            return "The ratio is exactly the gradient for this nudge."
        return "As the nudge shrinks, the ratio closes in on the gradient. The gradient is the slope of the tangent."

    def _plot(self, width: int, height: int) -> list[Text]:
        chain, nudger = self._chain, self._nudger
        curve = [(float(x), float(y)) for x, y in nudger.curve if abs(y) < _LARGEST_PLOTTED]
        if len(curve) < 2:
            return []
        x = float(nudger.start)
        y = float(chain.value(chain.of.id))
        reach = float(nudger.reach)
        strokes = [Stroke(Kind.CURVE, list(pairwise(curve)))]
        if self._why.is_open:
            run = reach * _TANGENT_SHARE
            rise = float(chain.total) * run
            strokes.append(Stroke(Kind.TANGENT, [((x - run, y - rise), (x + run, y + rise))], "tangent"))
        markers = [Marker((x, y), "", False, False)]
        if self._nudge:
            markers.append(Marker((x + float(self._size), float(self._nudge.value(chain.of.id))), "", True, True))
        heights = [height for _, height in curve]
        across, up = (x - reach, x + reach), (min(heights), max(heights))
        drawing = Drawing((chain.by.symbol, chain.of.symbol), "", across, up, False, None, strokes, markers)
        frame = fitted_frame(drawing, width, min(height, 19))
        return paint(drawing, frame) if frame else []


def _names(refs: list[Ref]) -> str:
    names = [ref.symbol for ref in refs[:2]]
    return listed([*names, "others"] if len(refs) > 2 else names)
