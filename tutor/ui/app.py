"""The app: which screen is showing, and the one queue that all input goes through."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual import events
from textual.app import App, ComposeResult

from tutor.practice.problem import Problem, own, restore
from tutor.practice.session import Session
from tutor.problems.files import to_toml
from tutor.problems.givens import Givens
from tutor.store.records import Progress
from tutor.ui.palette import PALETTES
from tutor.ui.screens.page import Page
from tutor.ui.widgets.lines import Lines

if TYPE_CHECKING:
    from tutor.practice.coach.review import Review
    from tutor.practice.exam.setter import Plan
    from tutor.practice.exam.sitting import Sitting
    from tutor.store.papers import Paper

Way = Callable[[], Awaitable[None]]


class TutorApp(App[None], inherit_bindings=False):
    TITLE = "nn-tutor"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = "Screen { layers: page overlay; }"

    def __init__(
        self, session: Session, first: Callable[[TutorApp], Awaitable[None]] = lambda app: app.open_home()
    ) -> None:
        super().__init__(ansi_color=True)
        self.session, self._first = session, first
        # Pages share one widget: a new Textual screen is sent in full three times, and this sends the changes once.
        self.pages: list[Page] = []
        self._lines = Lines(lambda *size: self.page.draw(*size) if self.pages else [])
        self._behind = False
        few_colours = self.no_color or self.console.color_system not in ("256", "truecolor")
        chosen = session.store.progress().theme
        self.palette = "terminal" if few_colours else chosen if chosen in PALETTES else "dark"
        self.console.push_theme(PALETTES[self.palette])

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def compose(self) -> ComposeResult:
        yield self._lines

    async def on_mount(self) -> None:
        await self._first(self)

    async def on_event(self, event: events.Event) -> None:
        # Textual gives each widget a queue of its own, so keys that arrive together can overtake one
        # another or reach a screen that has gone. Here each is dealt with in full before the next.
        if isinstance(event, events.InputEvent | events.Paste) and self.pages:
            await self.page.receive(event)
            self._behind |= not isinstance(event, events.MouseMove)
        else:
            await super().on_event(event)

    def on_idle(self) -> None:
        if self._behind:  # once for a whole burst of keys
            self._behind = False
            self._lines.redraw()

    async def open_home(self, selected: str = "") -> None:
        from tutor.ui.screens.home import HomePage

        await self.go(HomePage(self, selected))

    async def open_topic(self, topic: str, selected: str = "") -> None:
        from tutor.ui.screens.topic import TopicPage

        await self.go(TopicPage(self, topic, selected))

    async def open_lesson(self, topic: str) -> None:
        from tutor.ui.screens.lesson import LessonPage

        await self.go(LessonPage(self, topic))

    async def practise(self, source: str) -> None:
        self.session.practise(source)
        await self.open_drill()

    async def open_drill(self, back: Way | None = None, onward: Way | None = None, why: str = "") -> None:
        from tutor.ui.screens.drill import DrillPage

        await self.go(DrillPage(self, back, onward, why))

    async def start_review(self) -> None:
        from tutor.practice.coach.review import Review

        review = Review(self.session)
        review.start()
        await self._show_review(review)

    async def _show_review(self, review: Review) -> None:
        from tutor.ui.screens.coach.find_error import FindErrorPage
        from tutor.ui.screens.coach.summary import SummaryPage

        async def after(move: Callable[[], None]) -> None:
            move()
            await self._show_review(review)

        onward = partial(after, review.advance)
        back = partial(after, review.stop)
        if review.over:
            await (self.go(SummaryPage(self, review)) if review.results else self.open_home())
        elif review.puzzle:
            await self.go(FindErrorPage(self, review.puzzle, onward, back))
        else:
            await self.open_drill(back, onward, review.why)

    async def drill_in_turn(self, problems: Sequence[Problem], at: int = 0) -> None:
        if at == len(problems):
            await self.open_home()
            return
        self.session.begin(problems[at])
        await self.open_drill(
            self.open_home,
            partial(self.drill_in_turn, problems, at + 1),
            f"Problem {at + 1} of {len(problems)} in this folder.",
        )

    async def open_shelf(self, selected: str = "") -> None:
        from tutor.ui.screens.own.shelf import ShelfPage

        await self.go(ShelfPage(self, selected))

    async def keep_own_problem(self, givens: Givens, path: Path | None) -> None:
        await self.open_own_problem(givens, self.session.store.save_problem(to_toml(givens), givens.title, path))

    async def open_own_problem(self, givens: Givens, path: Path | None) -> None:
        from tutor.ui.screens.own.problem import ProblemPage

        await self.go(ProblemPage(self, own(givens), path))

    async def open_notebook(self, selected: str = "") -> None:
        from tutor.ui.screens.coach.notebook import NotebookPage

        await self.go(NotebookPage(self, selected))

    async def open_progress(self) -> None:
        from tutor.ui.screens.coach.progress import ProgressPage

        await self.go(ProgressPage(self))

    async def open_lobby(self, message: str = "") -> None:
        from tutor.ui.screens.exam.lobby import LobbyPage

        await self.go(LobbyPage(self, message))

    async def sit(self, plan: Plan) -> None:
        from tutor.practice.exam.sitting import Sitting

        await self.open_paper(Sitting.open(self.session, plan))

    async def open_paper(self, sitting: Sitting) -> None:
        from tutor.ui.screens.exam.paper import PaperPage

        await self.go(PaperPage(self, sitting))

    async def open_results(self, paper: Paper, at: int = 0) -> None:
        from tutor.ui.screens.exam.results import ResultsPage

        await self.go(ResultsPage(self, paper, at))

    async def drill_question(self, paper: Paper, at: int) -> None:
        question = paper.questions[at]
        self.session.begin(restore(question.skill, question.title, question.givens), question.skill, "steps")
        await self.open_drill(back=partial(self.open_results, paper, at))

    async def open_reference(self, title: str, sections: list[tuple[str, list[tuple[str, str]]]]) -> None:
        from tutor.ui.screens.reference import ReferencePage

        self.pages.append(ReferencePage(self, title, sections))

    def close_reference(self) -> None:
        self.pages.pop()

    def next_palette(self) -> None:
        names = list(PALETTES)
        self.palette = names[(names.index(self.palette) + 1) % len(names)]
        self.console.pop_theme()
        self.console.push_theme(PALETTES[self.palette])

        def remember(progress: Progress) -> None:
            progress.theme = self.palette

        self.session.store.save(remember)

    async def go(self, page: Page) -> None:
        left = self.pages
        self.pages = [page]
        self._behind = True
        if left and left[0].overlay:
            await left[0].overlay.remove()
        if page.overlay:
            await self.mount(page.overlay)
