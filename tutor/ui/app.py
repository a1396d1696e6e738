"""The Textual app: the stack of screens, the keys that they all share, and the learner's settings."""

import asyncio
import gc
import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib import import_module
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.reactive import Initialize, Reactive
from textual.scrollbar import ScrollBar, ScrollBarRender
from textual.theme import Theme

from tutor import plain
from tutor.errors import InputError
from tutor.practice.session import Session
from tutor.store.events import AsciiChosen, ThemeChosen
from tutor.ui import themes
from tutor.ui.ascii import InAscii, as_shown
from tutor.ui.base import HEIGHTS, LAYOUTS, STYLES, Command, Navigator, TutorScreen
from tutor.ui.clicks import Clicks
from tutor.ui.dialogs import TooSmall
from tutor.ui.medium import use_palette
from tutor.ui.palette import PALETTES, palette
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.lines import Lines, cannot_open

if TYPE_CHECKING:
    from tutor.engine.worksheet import Step
    from tutor.practice.why import Page

ScreenMaker = Callable[[], TutorScreen]

_RETRY = 1  # seconds between tries at saving
_UNTIL_DRAWN, _BETWEEN_LOADS = 0.15, 0.01  # seconds
_LIKELY_SCREENS = ("drill", "why_in_a_drill", "coach.review", "exam.lobby", "own.shelf")


def _load_the_parser() -> None:
    from tutor.engine.spelling import parse_arithmetic

    parse_arithmetic("1+1")


class _WholeCells(ScrollBarRender):
    """A thumb with no part-filled cells, which ASCII could not show."""

    VERTICAL_BARS: ClassVar[list[str]] = [" "]


ScrollBar.renderer = _WholeCells


class TutorApp(Navigator, inherit_bindings=False):
    TITLE = "nn-tutor"
    CSS_PATH: ClassVar = sorted(STYLES.glob("*.tcss"))
    HORIZONTAL_BREAKPOINTS = LAYOUTS
    VERTICAL_BREAKPOINTS = HEIGHTS
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+f", "formulas", "formulas"),
        Binding("ctrl+g,f1,question_mark", "help", "help", key_display="^g"),
        Binding("escape", "back", "back"),
        Binding("tab", "focus_next", show=False),
        Binding("shift+tab", "focus_previous", show=False),
        Binding("ctrl+t", "next_theme", "colours", show=False, priority=True),
        Binding("ctrl+p", "command_palette", "menu", show=False, priority=True, key_display="/"),
        Binding("slash", "menu_by_slash", show=False, priority=True),
        Binding("ctrl+c,ctrl+q", "copy_or_quit", "quit", show=False, priority=True),
    ]

    # Textual reads all the styles again when the theme changes, so the app starts in the right one.
    theme: Reactive[str] = Reactive(Initialize(attrgetter("_first_theme")))

    def __init__(self, session: Session, *screens: ScreenMaker) -> None:
        self._store = session.store
        progress = session.store.progress()
        self._first_theme = themes.to_begin_with(progress.theme)
        super().__init__(session, *screens)
        self.animation_level, self.scroll_sensitivity_y = "none", 3
        self._ascii, self._clicks = InAscii(), Clicks()
        if progress.ascii:
            os.environ[plain.SETTING] = "1"
        self._use_theme(self._first_theme)

    # Input

    def takes(self, event: events.Event) -> bool:
        if isinstance(event, events.MouseDown | events.MouseUp) and not self._clicks.counts(event, self.screen):
            return False
        if self.is_too_small:
            return isinstance(event, events.Key) and event.key in ("ctrl+c", "ctrl+q")
        if not isinstance(event, events.MouseEvent):
            self.said = ""
        for screen in self.tutor_screens():
            screen.note_input()
        return True

    def after_input(self) -> None:
        self.top.after_input()
        self.top.redraw_bars()
        if self._store.is_behind:
            self._retry.resume()

    async def run_action(self, *args: Any, **kwargs: Any) -> bool:
        try:
            return await super().run_action(*args, **kwargs)
        except InputError as error:
            self.say(cannot_open(error))
            return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "copy_or_quit":
            return True
        if not isinstance(self.screen, TutorScreen):  # a dialog
            return action == "next_theme"
        if action == "formulas":
            return self.top.topic() is not None
        return action != "back" or self.can_go_back

    def get_key_display(self, binding: Binding) -> str:
        if binding.action == "command_palette" and isinstance(self.focused, AnswerBox) and self.focused.takes_a_slash:
            return "//"
        return as_shown(super().get_key_display(binding).replace("⏎", "enter"))

    def action_back(self) -> None:  # type: ignore[override]
        self.top.action_back()

    def action_help(self) -> None:
        from tutor.ui.screens.reference import HelpScreen

        self.push_screen(HelpScreen(self.top))

    def action_formulas(self) -> None:
        from tutor.ui.screens.reference import FormulasScreen

        if topic := self.top.topic():
            self.push_screen(FormulasScreen(topic))

    def explain(self, page: "Page", step: "Step", topic: str) -> None:
        from tutor.practice.why import DrillPage
        from tutor.ui.screens.why import WhyScreen
        from tutor.ui.screens.why_in_a_drill import DrillWhyScreen

        screen_class = DrillWhyScreen if isinstance(page, DrillPage) else WhyScreen
        self.push_screen(screen_class(page, step, topic))

    def action_menu_by_slash(self) -> None:
        if isinstance(self.focused, AnswerBox):
            self.focused.drop_a_slash()
        self.action_command_palette()

    def action_command_palette(self) -> None:
        """Opens our own menu, since Textual's has commands that write files."""
        from tutor.ui.screens.commands import CommandMenu

        self.push_screen(CommandMenu(self.top, self._settings()))

    def action_copy_or_quit(self) -> None:
        if selected := self.screen.get_selected_text():
            self.copy_to_clipboard(selected)
            self.clear_selection()
        elif isinstance(box := self.focused, AnswerBox) and box.selected_text:
            self.copy_to_clipboard(box.selected_text)
            box.cursor_position = box.selection.end  # which ends the selection, so that a second Ctrl+C quits
        else:
            self.exit()

    def on_text_selected(self) -> None:
        if selected := self.screen.get_selected_text():
            self.copy_to_clipboard(selected)

    # Settings

    def _settings(self) -> Iterator[Command]:
        for name, words in themes.NAMES.items():
            yield Command(
                f"Colours: {words}", "In use" if name == self.theme else "", partial(self._choose_theme, name)
            )
        if plain.wanted():
            yield Command("ASCII: turn off", "Show mathematical symbols", partial(self._choose_ascii, False))
        else:
            yield Command("ASCII: turn on", "For a font that lacks the symbols", partial(self._choose_ascii, True))

    def action_next_theme(self) -> None:
        names = list(PALETTES)
        self._choose_theme(names[(names.index(self.theme) + 1) % len(names)])

    def _choose_theme(self, name: str) -> None:
        self._use_theme(name)
        self._store.record(ThemeChosen(name))
        self.call_next(self._draw_afresh)

    def _choose_ascii(self, wanted: bool) -> None:
        os.environ[plain.SETTING] = "1" if wanted else ""
        self._store.record(AsciiChosen(wanted))
        self._draw_afresh()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *([self._ascii] if plain.wanted() else [])]

    @property
    def available_themes(self) -> dict[str, Theme]:
        return themes.THEMES

    def _use_theme(self, name: str) -> None:
        self.console.push_theme(palette(name))
        use_palette(name)
        self.theme = name

    def _draw_afresh(self) -> None:
        for screen in self.screen_stack:
            for widget in screen.query("*"):
                if isinstance(widget, Lines):
                    widget.start_afresh()
                else:
                    widget.refresh(layout=True)
        self.top.load()
        self.top.refresh_bindings()

    # Its own life

    def on_mount(self) -> None:
        self._retry = self.set_interval(_RETRY, self._save_again, pause=not self._store.is_behind)
        self.call_in_turn(self._check_the_size)

    def on_ready(self) -> None:
        self.run_worker(self._load_ahead())

    async def _load_ahead(self) -> None:
        """While the learner reads the first screen, load what their next keys may need. Any keys go first."""
        loads: list[Callable[[], object]] = [self._store.prepare_to_save]
        loads += [partial(import_module, f"tutor.ui.screens.{name}") for name in _LIKELY_SCREENS]
        await asyncio.sleep(_UNTIL_DRAWN)
        for load in (*loads, _load_the_parser):
            await asyncio.sleep(_BETWEEN_LOADS)
            await self.wait_for_input()
            load()
        if not gc.isenabled():
            gc.collect()
            gc.freeze()  # what is left lives as long as the app, so the collector need never look at it
            gc.set_threshold(10_000, 2, 2)  # often enough to keep memory flat over a long sitting
            gc.enable()

    def on_resize(self) -> None:
        self.call_in_turn(self._check_the_size)

    def _check_the_size(self) -> None:
        if self.is_too_small and not isinstance(self.screen, TooSmall):
            self.push_screen(TooSmall())
        elif isinstance(self.screen, TooSmall) and not self.is_too_small:
            self.pop_screen()

    def _save_again(self) -> None:
        self._store.save(patience=0)
        self.top.redraw_bars()
        if not self._store.is_behind:
            self._retry.pause()
