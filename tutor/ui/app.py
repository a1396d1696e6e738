"""The app: which screen is showing, and the one queue that all input goes through."""

from textual import events
from textual.app import App

from tutor.practice.session import Session
from tutor.store.records import Progress
from tutor.ui.palette import PALETTES
from tutor.ui.screens.page import Page


class TutorApp(App[None], inherit_bindings=False):
    TITLE = "nn-tutor"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, session: Session, *, drilling: bool = False) -> None:
        super().__init__(ansi_color=True)
        self.session, self._drilling = session, drilling
        few_colours = self.no_color or self.console.color_system not in ("256", "truecolor")
        chosen = session.store.progress().theme
        self.palette = "terminal" if few_colours else chosen if chosen in PALETTES else "dark"
        self.console.push_theme(PALETTES[self.palette])

    async def on_mount(self) -> None:
        await (self.open_drill() if self._drilling else self.open_home())

    async def on_event(self, event: events.Event) -> None:
        # Textual gives each widget a queue of its own, so keys that arrive together can overtake one
        # another or reach a screen that has gone. Here each is dealt with in full before the next.
        if isinstance(event, events.InputEvent | events.Paste) and isinstance(self.screen, Page):
            await self.screen.receive(event)
        else:
            await super().on_event(event)

    def on_idle(self) -> None:
        if self.screen_stack and isinstance(self.screen, Page):
            self.screen.catch_up()  # once for a whole burst of keys

    async def open_home(self, selected: str = "") -> None:
        from tutor.ui.screens.home import HomePage

        await self._go(HomePage(self, selected))

    async def open_topic(self, topic: str, selected: str = "") -> None:
        from tutor.ui.screens.topic import TopicPage

        await self._go(TopicPage(self, topic, selected))

    async def open_lesson(self, topic: str) -> None:
        from tutor.ui.screens.lesson import LessonPage

        await self._go(LessonPage(self, topic))

    async def practise(self, source: str) -> None:
        self.session.practise(source)
        await self.open_drill()

    async def open_drill(self) -> None:
        from tutor.ui.screens.drill import DrillPage

        await self._go(DrillPage(self))

    async def open_reference(self, title: str, sections: list[tuple[str, list[tuple[str, str]]]]) -> None:
        from tutor.ui.screens.reference import ReferencePage

        await self.push_screen(ReferencePage(self, title, sections))

    def next_palette(self) -> None:
        names = list(PALETTES)
        self.palette = names[(names.index(self.palette) + 1) % len(names)]
        self.console.pop_theme()
        self.console.push_theme(PALETTES[self.palette])

        def remember(progress: Progress) -> None:
            progress.theme = self.palette

        self.session.store.save(remember)

    async def _go(self, page: Page) -> None:
        await (self.switch_screen(page) if isinstance(self.screen, Page) else self.push_screen(page))
