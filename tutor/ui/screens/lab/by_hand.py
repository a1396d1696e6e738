"""Working the lab's next update by hand: the way into the drill, and the pictures from before and after it."""

from collections.abc import Callable
from typing import ClassVar

import numpy as np
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from tutor.lab.bench import Bench
from tutor.lab.by_hand import MOST_VALUES, HandUpdate, is_too_large, made_small
from tutor.lab.network import Network
from tutor.lab.setup import Task
from tutor.lab.training import Ending
from tutor.ui.ascii import usable
from tutor.ui.base import Navigator, TutorScreen
from tutor.ui.pictures.lab.answers import draw_update
from tutor.ui.screens.chosen_drills import OneDrillScreen
from tutor.ui.text import wrap
from tutor.ui.widgets.lines import FittedLines, Lines


def begin(app: Navigator, bench: Bench, changed: Callable[[], None]) -> None:
    """Opens the drill, or says why it can't. `changed` is called if the lab's set-up is changed to suit it."""

    def shrink() -> None:
        bench.change(made_small(bench.setup))
        changed()
        begin(app, bench, changed)

    if app.has_a_drill_open:
        app.say("A problem is open behind this screen. To work an update by hand, open the lab from home.")
    elif is_too_large(bench.run):
        count = len(bench.run.network.values)
        question = f"This network has {count} weights and biases, which is too many to work by hand."
        how = f"The most is {MOST_VALUES}. Start again with one hidden layer of 2 units?"
        app.confirm(f"{question} {how}", "use 2 units", shrink)
    elif bench.run.ending is Ending.DIVERGED:
        app.say("This run has diverged, so it has no next update. Press r to restart it.")
    elif not (update := HandUpdate(bench.run)).exists:
        app.say("With its numbers rounded, the perceptron has every point right, so it makes no update. Press r.")
    elif update.is_too_extreme:
        app.say("This update's numbers are too large to work by hand. Try a smaller rate η, or small start weights.")
    else:
        app.session.begin(update.problem, level="steps")
        app.push_screen(HandDrillScreen(bench, update))


class HandDrillScreen(OneDrillScreen):
    def __init__(self, bench: Bench, update: HandUpdate) -> None:
        super().__init__(update.introduction())
        self._bench, self._update = bench, update

    def action_back(self) -> None:
        """An update counts once its last step is done, whichever key then leaves the drill."""
        if self.session.drill.step:
            super().action_back()
            return
        self._bench.run.take_update(self._update.after.values, self._update.state_after, self._update.passed)
        self._bench.after_training()
        self.tutor.close_screen(self, then=MovedScreen(self._bench, self._update))


class MovedScreen(TutorScreen):
    """Shows what one update did."""

    own_styles = "lab.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space", "back", "back to the lab")]

    def __init__(self, bench: Bench, update: HandUpdate) -> None:
        super().__init__()
        self._run = bench.run
        self._update = update

    def body(self) -> ComposeResult:
        with Horizontal(classes="body"):
            yield self.pane(self._picture_of(self._update.before), "Before", "titled")
            yield self.pane(self._picture_of(self._update.after), "After your update", "titled")
        yield self.pane(Lines(self._draw_words, "story"), "What it did", "titled")

    def trail(self) -> list[str]:
        return ["Your update"]

    def _picture_of(self, network: Network) -> FittedLines:
        update = self._update
        worked = np.hstack([update.spots, update.t]) if self._run.table.task is Task.CURVE else update.spots

        def draw(width: int, height: int) -> list[Text]:
            # One pane may be a column wider, and the two pictures must have the same scale and the same points.
            width = min(width, *(usable(pane.size.width) or width for pane in self.query(FittedLines)))
            return draw_update(self._run, update.before, network, worked, width, height)

        return FittedLines(draw)

    def _draw_words(self, width: int) -> list[Text]:
        old = "curve" if self._run.table.task is Task.CURVE else "boundary"
        key = f"★ marks what you worked on. The small dots are the old {old}."
        return wrap(self._update.effect(), width) + wrap(key, width, "muted")
