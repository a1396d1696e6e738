"""The Textual app: it paints the frame, and passes all input to it through one queue."""

from textual import events
from textual.app import App, ComposeResult

from tutor.store.events import ThemeChosen
from tutor.ui.frame import Frame
from tutor.ui.lines import Lines
from tutor.ui.page import Stack
from tutor.ui.palette import PALETTES

_TICK, _RETRY, _ONCE_DRAWN = 0.2, 1, 0.05  # seconds


class TutorApp(App[None], inherit_bindings=False):
    TITLE = "nn-tutor"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = "Screen { layers: page corner; }"

    def __init__(self, stack: Stack) -> None:
        super().__init__(ansi_color=True)
        self.stack, self._store = stack, stack.session.store
        self._frame = Frame(stack, self.exit, self._next_palette)
        # Pages share one widget: a new Textual screen is sent in full three times, and this sends the changes once.
        self._lines, self._behind = Lines(self._frame.draw), False
        few_colours = self.no_color or self.console.color_system not in ("256", "truecolor")
        chosen = self._store.progress().theme
        self._palette = "terminal" if few_colours else chosen if chosen in PALETTES else "dark"
        self.console.push_theme(PALETTES[self._palette])

    def compose(self) -> ComposeResult:
        yield self._lines
        yield self._lines.corner

    def on_mount(self) -> None:
        self._clock = self.set_interval(_TICK, self._tick, pause=not self.stack.is_timed)
        self._retry = self.set_interval(_RETRY, self._save_again, pause=not self._store.is_behind)
        self.set_timer(_ONCE_DRAWN, self._store.prepare_to_save)

    async def on_event(self, event: events.Event) -> None:
        # Textual gives each widget a queue of its own, so keys that arrive together can overtake one
        # another or reach a screen that has gone. Here each is dealt with in full before the next.
        match event:
            case events.Key():
                self._frame.press(event.key, event.character if event.is_printable else None)
            case events.Paste():
                self._frame.paste(event.text)
            case events.MouseDown():
                self._frame.click(self.screen.get_style_at(event.x, event.y).meta)
            case events.MouseScrollUp() | events.MouseScrollDown():
                self._frame.press("wheel-up" if isinstance(event, events.MouseScrollUp) else "wheel-down")
            case events.InputEvent():
                return
            case _:
                await super().on_event(event)
                return
        self._behind = True

    def on_idle(self) -> None:
        if self._behind:  # once for a whole burst of keys
            self._behind = False
            self._lines.redraw()
            (self._clock.resume if self.stack.is_timed else self._clock.pause)()
            (self._retry.resume if self._store.is_behind else self._retry.pause)()

    def _tick(self) -> None:
        if self.stack.tick():
            self._behind = True
            self.check_idle()

    def _save_again(self) -> None:
        self._store.save(patience=0)
        self._behind = True
        self.check_idle()

    def _next_palette(self) -> None:
        names = list(PALETTES)
        self._palette = names[(names.index(self._palette) + 1) % len(names)]
        self.console.pop_theme()
        self.console.push_theme(PALETTES[self._palette])
        self._store.record(ThemeChosen(self._palette))
