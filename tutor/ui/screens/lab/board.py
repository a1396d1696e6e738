"""The lab's pictures and settings. lab.tcss decides which of the panes each layout shows."""

from collections.abc import Callable
from enum import Enum

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.geometry import Size

from tutor.lab.bench import Bench
from tutor.lab.knobs import Knob, knobs_of
from tutor.ui.base import MEDIUM
from tutor.ui.pictures.lab.answers import draw_answers
from tutor.ui.pictures.lab.charts import brief_scores, draw_gradients, draw_loss
from tutor.ui.pictures.lab.units import draw_units
from tutor.ui.screens.lab import panels
from tutor.ui.screens.lab.story import has_a_verdict, is_asking
from tutor.ui.widgets.live import LiveLines

_ROOMY = Size(140, 34)  # at which each chart has a pane of its own
_SETTINGS_ON_A_PHONE = 3  # rows


class View(Enum):
    """What Tab shows. The values are the board's classes."""

    PICTURE = "shows-picture"
    CHARTS = "shows-charts"  # only a narrow screen needs this one
    LAYERS = "shows-layers"


class LabBoard(Container):
    def __init__(self, bench: Bench, as_a_pane: Callable[..., LiveLines]) -> None:
        """`as_a_pane` is the screen's `pane`."""
        super().__init__(classes=f"body {View.PICTURE.value}")
        self._bench = bench
        self._chosen = "data"
        self._as_a_pane = as_a_pane
        self.view = View.PICTURE
        self.shows_test_points = False
        self.choose_what_varies()
        self._answers = LiveLines(self._draw_answers, "answers")
        self._strip = LiveLines(self._draw_strip, "strip")
        self._column = LiveLines(self._draw_column, "column")
        self._settings = LiveLines(self._draw_settings, "settings")
        self._loss = LiveLines(self._draw_loss, "loss")
        self._gradients = LiveLines(self._draw_gradients, "gradients")
        self._units = LiveLines(lambda *size: draw_units(bench.run, *size, if_cut=panels.MORE_LAYERS), "units")
        self._every_unit = LiveLines(lambda *size: draw_units(bench.run, *size), "every-unit")
        self._every_gradient = LiveLines(self._draw_gradients, "every-gradient")
        self._every_loss = LiveLines(self._draw_loss, "every-loss")  # beside every layer
        # How the panes that change during a run share the bytes that a slow link can carry.
        self.shares = {self._answers: 6.0, self._every_unit: 6, self._column: 4, self._units: 2, self._loss: 1}
        self.shares |= dict.fromkeys((self._strip, self._gradients, self._every_gradient, self._every_loss), 0.5)

    def compose(self) -> ComposeResult:
        self.name_the_panes()
        yield from (self._answers, self._strip, self._column)
        with Vertical(id="panes"):
            yield Horizontal(self._settings, Vertical(self._loss, self._gradients, id="charts"), id="numbers")
            yield self._units
        yield Container(self._every_unit, Vertical(self._every_gradient, self._every_loss, id="beside"), id="layers")

    @property
    def row(self) -> int:
        """The row of the chosen setting."""
        return next((row for row, knob in enumerate(knobs_of(self._bench)) if knob.id == self._chosen), 0)

    @property
    def knob(self) -> Knob:
        return knobs_of(self._bench)[self.row]

    def choose(self, row: int) -> None:
        knobs = knobs_of(self._bench)
        self._chosen = knobs[row % len(knobs)].id
        self.redraw_the_settings()

    def choose_what_varies(self) -> None:
        """A small window shows only a few settings, so an experiment starts at the one that it is about."""
        if trial := self._bench.trial:
            ids = [knob.id for knob in knobs_of(self._bench)]
            self._chosen = next((name for name in trial.experiment.varied if name in ids), ids[0])

    def show(self, view: View) -> None:
        self.remove_class(self.view.value).add_class(view.value)
        self.view = view
        for pane in self.query(LiveLines):
            pane.start_afresh()

    def fit(self) -> None:
        """Fits the panes to the window, and to the number of layers."""
        size, layers = self.app.size, len(self._bench.run.setup.hidden)
        if is_asking(self._bench):
            settings = 0
        elif has_a_verdict(self._bench):
            settings = 1
        else:
            settings = _SETTINGS_ON_A_PHONE
        self._strip.styles.height = 1 + settings
        bars = layers + 1 if layers < size.height // 6 else 2  # for every layer, or only the two ends
        self._gradients.styles.height = bars + 2  # with its frame
        self._every_gradient.styles.height = 2 if size.width < MEDIUM else layers + 3
        self.set_class(size.width >= _ROOMY.width and size.height >= _ROOMY.height, "roomy")
        self.set_class(not layers, "no-hidden-layer")

    def name_the_panes(self) -> None:
        """Gives the panes their titles, which are spaced differently in each layout."""
        titles = {
            self._answers: "What the network says",
            self._settings: panels.SETTINGS_WITH_KEYS,
            **dict.fromkeys((self._loss, self._every_loss), panels.LOSS),
            **dict.fromkeys((self._units, self._every_unit), panels.UNITS),
            **dict.fromkeys((self._gradients, self._every_gradient), panels.GRADIENTS),
        }
        for pane, title in titles.items():
            self._as_a_pane(pane, title, "titled")
        self._as_a_pane(self._column, "")

    def redraw_the_settings(self) -> None:
        for pane in (self._settings, self._column, self._strip):
            pane.redraw()

    def redraw(self) -> None:
        for pane in self.shares:
            pane.redraw()

    def _draw_answers(self, width: int, height: int) -> list[Text]:
        run = self._bench.run
        return draw_answers(run, width, height, tested=self.shows_test_points and bool(len(run.test.x)))

    def _draw_settings(self, width: int, height: int) -> list[Text]:
        return panels.setting_lines(knobs_of(self._bench), self._marked_row, width, height)

    def _draw_column(self, width: int, height: int) -> list[Text]:
        return panels.column(self._bench, knobs_of(self._bench), self._marked_row, width, height)

    def _draw_strip(self, width: int, height: int) -> list[Text]:
        return [brief_scores(self._bench.run, width), *self._draw_settings(width, height - 1)]

    def _draw_loss(self, width: int, height: int) -> list[Text]:
        return draw_loss(self._bench.run, width, height, self._bench.last_epoch)

    def _draw_gradients(self, width: int, height: int) -> list[Text]:
        return draw_gradients(self._bench.run, width, height)

    @property
    def _marked_row(self) -> int | None:
        """The row to mark, or None while the arrow keys choose a prediction."""
        return None if is_asking(self._bench) else self.row
