"""The list of the lab's experiments."""

from collections.abc import Callable
from functools import partial
from string import ascii_lowercase
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical

from tutor import texts
from tutor.lab.experiments import Experiment, experiments
from tutor.lab.setup import Setup
from tutor.lab.training import Run
from tutor.ui.base import TutorScreen
from tutor.ui.pictures.lab.answers import draw_answers
from tutor.ui.text import wrap
from tutor.ui.widgets.lines import FittedLines, Lines
from tutor.ui.widgets.menu import Item, Menu

_FREE = "Choose the data, the network and the training yourself, with no question to answer."


class ExperimentsScreen(TutorScreen):
    own_styles = "lab.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "open", "open", priority=True)]

    def __init__(self, choose: Callable[[Experiment | None], None]) -> None:
        """`choose` is given None for a run of the learner's own."""
        super().__init__()
        self._choose = choose
        self._menu = Menu()
        self._about = Lines(self._draw_about, "about")
        self._preview = FittedLines(self._draw_preview, "preview")

    def body(self) -> ComposeResult:
        with Container(classes="body columns"):
            yield self.pane(self._menu, "Experiments", "main")
            with Vertical(classes="side"):
                yield self.pane(self._about, "The question", "titled")
                yield self.pane(self._preview, "Before training", "wide-only")

    def trail(self) -> list[str]:
        return ["Experiments"]

    def load(self) -> None:
        items = [
            Item(id, each.title, texts.topic(each.topic).title, partial(self._open, each), key=key)
            for key, (id, each) in zip(ascii_lowercase, experiments().items(), strict=False)
        ]
        self._menu.fill([*items, Item("own", "Your own settings", "", partial(self._open, None), key="0")])

    def action_open(self) -> None:
        self._menu.action_select()

    def on_option_list_option_highlighted(self) -> None:
        self._about.redraw()
        self._preview.redraw()

    def _open(self, experiment: Experiment | None) -> None:
        self._choose(experiment)
        self.action_back()

    @property
    def _selected(self) -> Experiment | None:
        return experiments().get(self._menu.selected.id) if self._menu.selected else None

    def _draw_about(self, width: int) -> list[Text]:
        return wrap(self._selected.question if self._selected else _FREE, width)

    def _draw_preview(self, width: int, height: int) -> list[Text]:
        chosen = self._selected
        return draw_answers(Run(chosen.setup_of(chosen.runs[0]) if chosen else Setup()), width, height)
