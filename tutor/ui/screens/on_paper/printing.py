"""Choosing what to print. Each PDF goes into the folder where the tutor was started, under a name that is free."""

import asyncio
import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from tutor import new_files, texts
from tutor.errors import InputError, printable
from tutor.practice.problem import Problem, topic_of
from tutor.printing import jobs, typesetting
from tutor.printing.jobs import FORMULAS, MISTAKES, PAPER, Job
from tutor.topics import PAST_PAPERS, TOPICS
from tutor.ui.base import Navigator, TutorScreen
from tutor.ui.screens.on_paper.contents import contents
from tutor.ui.screens.own.problem import ProblemScreen
from tutor.ui.text import alert, wrap
from tutor.ui.widgets.lines import Lines
from tutor.ui.widgets.menu import Item, Menu

_COUNTS = (jobs.USUAL_COUNT, 20, 5)
_ADVICE = "Each PDF has its answers at the end. For a class, see nn-tutor print --help."


class PrintScreen(TutorScreen):
    own_styles = "printing.tcss"
    guides = ("paper",)
    AUTO_FOCUS = "Menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "make", "make the PDF", priority=True),
        Binding("n", "next_count", "how many", tooltip="Change the number of problems on a worksheet"),
    ]

    def __init__(self, under: TutorScreen) -> None:
        """What is open `under` it is offered first."""
        super().__init__()
        self._problem = _open_problem(self.tutor)
        self._topic = under.topic()
        self._count = _COUNTS[0]
        self._menu = Menu(title_column=24)
        self._jobs: dict[str, Job] = {}  # by the id of their row
        self._contents = Lines(self._draw_contents, "contents")
        self._outcome = Lines(self._draw_outcome, "outcome")
        self._said = _ADVICE
        self._style = "muted"
        self._is_busy = False

    def body(self) -> ComposeResult:
        with Container(classes="body columns"):
            yield self.pane(self._menu, "What to print", "fill", "main")
            yield self.pane(self._contents, "What you get", "fill", "side", "wide-only")
        yield self._outcome

    def trail(self) -> list[str]:
        return ["Print"]

    def status(self) -> Text:
        return Text(f"{self._count} problems a worksheet", "muted")

    def load(self) -> None:
        self._menu.fill(list(self._items()))

    def on_option_list_option_highlighted(self) -> None:
        self._contents.redraw()

    def action_make(self) -> None:
        self._menu.action_select()

    def action_next_count(self) -> None:
        self._count = _COUNTS[(_COUNTS.index(self._count) + 1) % len(_COUNTS)]
        self._contents.redraw()

    def _items(self) -> Iterator[Item]:
        def item(section: str, title: str, about: str, job: Job) -> Item:
            id = f"{section} {title}"
            self._jobs[id] = job
            return Item(id, title, about, partial(self._start, job), key="", section=section)

        if (problem := self._problem) and topic_of(problem.skill):
            yield item("From here", "This skill", texts.skill(problem.skill).title, Job(problem.skill))
        elif problem:
            yield item("From here", "This problem", problem.title, Job("problem", [problem]))
        if self._topic:
            yield item("From here", "This topic", texts.topic(self._topic).title, Job(self._topic))
        yield item("For revision", "Formula sheet", "Formulas and traps, on two sides", Job(FORMULAS))
        yield item("For revision", "Your mistakes", "Each with its cure and a problem", Job(MISTAKES))
        yield item("For revision", "Mock paper", f"{Job(PAPER).problems_a_copy} questions, with a key", Job(PAPER))
        for topic in TOPICS:
            yield item("A worksheet", texts.topic(topic).title, texts.topic(topic).summary, Job(topic))
        yield item("A worksheet", "Past papers ★", "What GATE asked, in fresh numbers", Job(PAST_PAPERS))

    def _start(self, job: Job) -> None:
        if not self._is_busy:  # so a key that is held down makes no heap of files
            self._is_busy = True
            self._tell("Making the PDF…", "warn")
            self.app.run_worker(self._make(self._with_the_count(job)), group="printing")

    def _with_the_count(self, job: Job) -> Job:
        return replace(job, count=self._count) if job.is_a_worksheet else job

    async def _make(self, job: Job) -> None:
        """The app owns this work, so it is finished even if the screen is left."""
        try:
            typesetting.require_typst()
            document = jobs.document_for(job.checked(), self.session)
            pdf = await asyncio.to_thread(typesetting.typeset, document)
            new_files.write(path := _free_path(job.what), pdf)
        except InputError as error:
            self._tell(f"Nothing was saved: {error}", "bad")
        else:
            warning = jobs.keep_for_their_codes(job, self.session) or typesetting.font_warning(document)
            self._tell(f"Saved as {printable(str(path.absolute()))} {warning}", "good")
        self._is_busy = False

    def _tell(self, said: str, style: str) -> None:
        self._said = said.strip()
        self._style = style
        if self.is_attached:
            self._outcome.redraw()
        else:
            self.tutor.say(self._said)

    def _draw_contents(self, width: int) -> list[Text]:
        if not self._menu.selected:
            return []
        job = self._with_the_count(self._jobs[self._menu.selected.id])
        return contents(job, self.session, width)

    def _draw_outcome(self, width: int) -> list[Text]:
        return alert(self._said, width) if self._style == "bad" else wrap(self._said, width, self._style)


def _open_problem(app: Navigator) -> Problem | None:
    """Returns the problem that is open, even under another screen such as its solution or "Why?"."""
    for screen in reversed(app.tutor_screens()):
        if screen.holds_the_drill:
            return app.session.drill.problem
        if isinstance(screen, ProblemScreen):
            return screen.problem_as_asked()
    return None


def _free_path(stem: str) -> Path:
    paths = (Path(f"{stem}-{number}.pdf" if number > 1 else f"{stem}.pdf") for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
