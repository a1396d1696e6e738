"""The lab: a network that learns as you watch, with its settings beside it."""

from collections.abc import Iterator
from functools import partial
from string import ascii_lowercase
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tutor.lab.bench import Bench
from tutor.lab.experiments import Experiment, experiments
from tutor.lab.setup import Setup, remember, remembered
from tutor.store.folder import Store
from tutor.ui.base import Command, TutorScreen
from tutor.ui.screens.drill import DrillScreen
from tutor.ui.screens.lab import by_hand, panels
from tutor.ui.screens.lab.board import LabBoard, View
from tutor.ui.screens.lab.choosing import ExperimentsScreen
from tutor.ui.screens.lab.pacing import Pacer
from tutor.ui.screens.lab.story import has_a_verdict, is_asking, story, title_of_the_story, what_next
from tutor.ui.text import wrap
from tutor.ui.widgets.lines import Lines, scroll_one_of
from tutor.words import counted

_LONGEST_LINE = 150  # columns


def lab_screen(store: Store, experiment: str = "") -> "LabScreen":
    bench = Bench(remembered(store))
    if experiment:
        bench.begin(experiments()[experiment])
    return LabScreen(bench)


class LabScreen(TutorScreen):
    own_styles = "lab.tcss"
    guides = ("lab",)
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "point('option', 1)", "choose", key_display="↑↓"),
        Binding("up", "point('option', -1)", show=False),
        Binding("enter", "predict", "predict", tooltip="Take this option as your prediction, and run the experiment"),
        Binding("space", "run", "run", tooltip="Train the network"),
        Binding("space", "pause", "pause"),
        Binding("tab", "next_view(True)", "more", tooltip="The charts, then every layer, then the picture again"),
        Binding("p", "practise", "practise", tooltip="Drill the topic of this experiment"),
        Binding("e", "experiments", "experiments", tooltip="Predict what a network will do, and then see"),
        Binding("h", "by_hand", "by hand", tooltip="Work the next update yourself, and see it move the boundary"),
        Binding("s", "one_epoch", "step", tooltip="Train for one epoch, which uses every training point once"),
        Binding("r", "restart", "restart", tooltip="Go back to the starting weights"),
        Binding("tab", "next_view(False)", "layers", tooltip="Every layer, in a larger picture; and back"),
        Binding("u", "one_update", "one update", show=False, tooltip="Train on the next batch only"),
        Binding("t", "swap_points", "test points", show=False, tooltip="Show the test points, or the training points"),
        Binding("down", "point('setting', 1)", "next setting", show=False),
        Binding("up", "point('setting', -1)", "previous setting", show=False),
        Binding("right", "turn(1)", "raise this setting", show=False),
        Binding("left", "turn(-1)", "lower this setting", show=False),
        Binding("pageup", "scroll_by(-3)", "scroll up", show=False),
        Binding("pagedown", "scroll_by(3)", "scroll down", show=False),
    ]

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.bench = bench
        self._board = LabBoard(bench, self.pane)
        self._pacer = Pacer(bench, self._board.shares, self._header.redraw)
        self._story = Lines(self._draw_story, "story")
        self._pointed: int | None = None  # the option of an experiment's question
        self._explains_the_setting = self._needs_redrawing = False

    def body(self) -> ComposeResult:
        yield self._board
        yield self._story

    def trail(self) -> list[str]:
        return ["Lab", self.bench.guide.experiment.title] if self.bench.guide else ["Lab"]

    def status(self) -> Text:
        run = self.bench.run
        shape = "perceptron" if run.setup.perceptron else "-".join(map(str, run.network.sizes))
        shape = "" if self.is_narrow and self.bench.guide else f"{shape} · "
        points = counted(run.seen, "point") if self.is_narrow else f"{run.seen} of {len(run.train.x)} points"
        part = f" + {points}" if run.seen and not self.bench.is_running else ""
        state = "running" if self.bench.is_running and self.is_active else "paused"  # the help shows this too
        epoch = Text.assemble((shape, "muted"), (f"epoch {run.epoch}", "strong"), (part, "muted"))
        return epoch if self.is_narrow else Text.assemble(epoch, (f" · {state:7}", "muted"))

    def commands(self) -> Iterator[Command]:
        yield Command("Default settings", "Put every setting back as it first was", partial(self._use, Setup()))
        for each in experiments().values():
            yield Command(f"Experiment: {each.title}", "", partial(self._choose, each))

    def load(self) -> None:
        self.pane(self._story, title_of_the_story(self.bench), "titled")
        self._board.fit()
        self.set_class(self.bench.trial is not None, "has-an-experiment")
        self._story.display = self._board.view is not View.LAYERS or self.is_wide or is_asking(self.bench)

    def layout_changed(self) -> None:
        self._board.name_the_panes()
        if self._board.view is View.CHARTS:
            self._board.show(View.PICTURE)
        self.load()

    def note_input(self) -> None:
        self._pacer.give_way()

    def after_input(self) -> None:
        if self._needs_redrawing:  # once for a whole burst of keys
            self._redraw_everything()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "run" | "pause":
                return self.bench.is_running == (action == "pause")
            case "point":
                return (parameters[0] == "option") == is_asking(self.bench)
            case "predict":
                return is_asking(self.bench)
            case "turn" | "restart" | "by_hand" | "one_epoch" | "one_update":
                return not is_asking(self.bench)
            case "practise":
                return self._may_practise
            case "next_view":
                return parameters == (self.is_narrow,)
            case "swap_points":
                return bool(len(self.bench.run.test.x))
        return True

    @property
    def _may_practise(self) -> bool:
        return self.bench.trial is not None and self.bench.trial.is_over and not self.tutor.has_a_drill_open

    # Its own life

    def on_resize(self) -> None:
        self.load()

    def on_screen_suspend(self) -> None:
        """Nothing trains behind another screen."""
        self.workers.cancel_group(self, "training")

    def on_screen_resume(self) -> None:
        if self.bench.is_running:
            self._start_training()

    def on_unmount(self) -> None:
        self._remember()

    # Keys

    def action_run(self) -> None:
        if is_asking(self.bench) and self._pointed is not None:
            self.bench.predict(self._pointed)
        else:
            self.bench.start()
        self._remember()
        self._start_training()
        self._changed()

    def action_pause(self) -> None:
        self.bench.pause()
        self._changed()

    def action_predict(self) -> None:
        if self._pointed is None:
            self.action_point("option", 1)
        else:
            self.action_run()

    def action_one_epoch(self) -> None:
        self.bench.one_epoch()
        self._changed()

    def action_one_update(self) -> None:
        self.bench.one_update()
        self._changed()

    def action_restart(self) -> None:
        self.bench.pause()
        self.bench.restart()
        self._changed()

    def action_point(self, at: str, by: int) -> None:
        if at == "setting":
            self._choose_setting(self._board.row + by)
        elif guide := self.bench.guide:
            count = len(guide.experiment.options)
            if self._pointed is None:
                self._pointed = 0 if by > 0 else count - 1
            else:
                self._pointed = (self._pointed + by) % count
            self._story.redraw()

    def action_turn(self, by: int) -> None:
        knob = self._board.knob
        if self._board.view is View.LAYERS:  # a setting that can't be seen is shown, and not changed
            self._choose_setting(self._board.row)
        elif turn := knob.higher if by > 0 else knob.lower:
            turn()
            self._changed(explain=not (self.bench.trial and not self.bench.trial.is_over))

    def action_swap_points(self) -> None:
        self._board.shows_test_points = not self._board.shows_test_points
        self._changed()

    def action_next_view(self, is_narrow: bool) -> None:
        views = [view for view in View if is_narrow or view is not View.CHARTS]
        self._board.show(views[(views.index(self._board.view) + 1) % len(views)])
        self.load()

    def action_experiments(self) -> None:
        self.bench.pause()
        self.app.push_screen(ExperimentsScreen(self._choose))

    def action_practise(self) -> None:
        assert self.bench.trial
        self.action_pause()
        self.tutor.attempt(partial(self._drill, self.bench.trial.experiment.topic))

    def _drill(self, topic: str) -> None:
        self.session.practise(topic)
        self.app.push_screen(DrillScreen())

    def action_by_hand(self) -> None:
        self.action_pause()
        by_hand.begin(self.tutor, self.bench, self._changed)

    def action_scroll_by(self, rows: int) -> None:
        scroll_one_of([self._story], rows)

    def on_key(self, event: events.Key) -> None:
        guide = self.bench.guide
        letters = list(ascii_lowercase[: len(guide.experiment.options)]) if guide and is_asking(self.bench) else []
        if (letter := (event.character or "").lower()) in letters:
            self._pointed = letters.index(letter)
            self._story.redraw()

    def on_lines_picked(self, event: Lines.Picked) -> None:
        what, row = divmod(event.target, panels.Clicked.OPTION.target(0))
        if what == panels.Clicked.OPTION and is_asking(self.bench):
            self._pointed = row
            self.action_run()
        elif what == panels.Clicked.SETTING and not is_asking(self.bench):
            self._choose_setting(row)

    def _choose_setting(self, row: int) -> None:
        self._explains_the_setting = True
        if self._board.view is View.LAYERS:
            self._board.show(View.PICTURE)
            self.load()
        self._board.choose(row)
        self._story.redraw()

    def _choose(self, experiment: Experiment | None) -> None:
        """Begins the experiment or, given None, a run of the learner's own."""
        self._remember()
        if experiment:
            self.bench.begin(experiment)
            self._pointed, self._board.shows_test_points = None, False
            self._board.choose_what_varies()
            self._board.show(View.PICTURE)
            self._changed()
        elif self.bench.trial:
            self._use(remembered(self.session.store))

    def _use(self, setup: Setup) -> None:
        self.bench.leave_the_experiment(setup)
        self._changed()

    def _remember(self) -> None:
        if not self.bench.trial:  # an experiment must not replace the learner's own settings
            remember(self.session.store, self.bench.setup)

    # Drawing

    def _start_training(self) -> None:
        # As a function, since a coroutine that is cancelled before it starts would give a warning.
        self.run_worker(self._train, group="training", exclusive=True)  # type: ignore[arg-type]

    async def _train(self) -> None:
        await self._pacer.train()
        self._explains_the_setting = False
        self._redraw_the_words()
        await self._pacer.show_the_last_frames()

    def _changed(self, *, explain: bool = False) -> None:
        self._explains_the_setting = explain
        self._needs_redrawing = True
        if not self.bench.is_running:
            self.workers.cancel_group(self, "training")
        self.tutor.call_in_turn(lambda: None)  # a change from the menu or a dialog is redrawn as one from a key is

    def _redraw_everything(self) -> None:
        """Draws the words first, since a large picture takes longer to draw than a key should wait."""
        self._needs_redrawing = False
        self._redraw_the_words()
        self._board.redraw_the_settings()
        if not self.bench.is_running:  # or else the pacer draws the pictures, as fast as the link allows
            self.call_after_refresh(self._board.redraw)

    def _redraw_the_words(self) -> None:
        self.load()
        self._story.redraw()
        self._story.scroll_home(animate=False, immediate=True)
        self.redraw_bars()
        self.refresh_bindings()

    def _draw_story(self, width: int) -> list[Text]:
        width = min(width, _LONGEST_LINE)
        if self._explains_the_setting and not has_a_verdict(self.bench):
            lines = wrap(self._board.knob.about, width)
        else:
            lines = story(self.bench, self._pointed, width)
        return lines + what_next(self.bench, width, may_practise=self._may_practise)
