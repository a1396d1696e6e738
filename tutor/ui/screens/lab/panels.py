"""The lab's settings, and the column that holds them with the charts where there is no room for panes."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from itertools import cycle

from rich.text import Text

from tutor.lab.bench import Bench
from tutor.lab.knobs import Knob
from tutor.ui.pictures.lab.charts import draw_gradients, draw_loss
from tutor.ui.pictures.lab.units import draw_units
from tutor.ui.text import fitted, heading, pickable, pressable, spread

SETTINGS, LOSS, GRADIENTS, UNITS = "Settings", "Loss", "Size of each layer's gradient", "What each hidden unit sees"
SETTINGS_WITH_KEYS, MORE_LAYERS = "Settings  ↑↓ choose  ←→ change", "Tab shows every layer."
_NAMES = 19  # columns


class Clicked(IntEnum):
    """What was clicked on. A click's target is 100 times this, plus the row."""

    SETTING = 0
    OPTION = 1

    def target(self, row: int) -> int:
        return 100 * self + row


def setting_lines(knobs: Sequence[Knob], chosen: int | None, width: int, height: int) -> list[Text]:
    """Lists as many settings as fit around the chosen one."""
    first = max(min((chosen or 0) - (height - 1) // 2, len(knobs) - height), 0)
    lines = [_setting(knobs[at], at, at == chosen, width) for at in range(first, min(first + height, len(knobs)))]
    below = len(knobs) - first - len(lines)
    more = Text(f"{below} more", "faint") if chosen is None else Text(f"↓ {below} more", "muted")
    if below and lines and lines[-1].cell_len + 1 + more.cell_len <= width:
        lines[-1] = spread(lines[-1], more, width)
    return lines


def _setting(knob: Knob, row: int, is_chosen: bool, width: int) -> Text:
    value = fitted(Text(knob.shown, "lit" if is_chosen else ""), width - _NAMES - 6)
    if not is_chosen:
        line = Text.assemble((f"  {knob.name:{_NAMES}}  ", "muted"), value)
        return pickable(line, Clicked.SETTING.target(row))
    lower = pressable(Text("‹ ", "accent" if knob.lower else "faint"), "left")
    higher = pressable(Text(" ›", "accent" if knob.higher else "faint"), "right")
    return Text.assemble((f"▸ {knob.name:{_NAMES}}", "lit"), lower, value, higher)


def column(bench: Bench, knobs: Sequence[Knob], chosen: int | None, width: int, height: int) -> list[Text]:
    """Draws four sections under headings. Each gets its least rows while any are left, and then they take turns."""
    run, layers = bench.run, len(bench.run.setup.hidden)
    draws: dict[str, Callable[[int], list[Text]]] = {
        SETTINGS: lambda rows: setting_lines(knobs, chosen, width, rows),
        LOSS: lambda rows: draw_loss(run, width, rows, bench.last_epoch),
        UNITS: lambda rows: draw_units(run, width, rows, if_cut=MORE_LAYERS),
        GRADIENTS: lambda rows: draw_gradients(run, width, rows),
    }
    least = {LOSS: 2, SETTINGS: 1, UNITS: 2 if layers else 0, GRADIENTS: 0 if run.setup.perceptron else 1}
    most = {LOSS: height, SETTINGS: len(knobs), UNITS: 5 * layers, GRADIENTS: layers + 1}
    rows, left = dict[str, int](), height
    for title, needed in least.items():
        if 0 < needed < left:
            rows[title], left = needed, left - needed - 1
    turns = cycle((LOSS, SETTINGS, LOSS, SETTINGS, UNITS, SETTINGS, LOSS, GRADIENTS, SETTINGS, UNITS))
    while left and rows:
        if rows.get(title := next(turns), height) < most[title]:
            rows[title], left = rows[title] + 1, left - 1
    lines = []
    for title in (title for title in draws if title in rows):
        has_arrows = title == SETTINGS and chosen is not None
        drawn = draws[title](rows[title])
        lines += [heading(SETTINGS_WITH_KEYS if has_arrows else title, width), *drawn]
        lines += [Text()] * (rows[title] - len(drawn))
    return lines
