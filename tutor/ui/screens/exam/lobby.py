"""Choosing a paper, resuming or abandoning one, and the scores so far."""

from __future__ import annotations

from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from tutor.engine.figures import Plot, Point
from tutor.engine.formula import Const
from tutor.practice.exam.scoring import answered, in_thirds
from tutor.practice.exam.setter import Plan, presets
from tutor.store.papers import SECONDS_A_MARK
from tutor.ui import pictures
from tutor.ui.keys import Key
from tutor.ui.pictures.view import View
from tutor.ui.screens.exam.custom import CustomPage
from tutor.ui.screens.page import Page
from tutor.ui.widgets.menu import Item, Menu
from tutor.ui.widgets.text import clock, heading, indented, wrap

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp

_STRETCHES = (1, 1.25, 1.5, 2)
_ABOUT = {"past-papers": "of the shapes that GATE DA has set", "weak": "from your lowest and untried skills"}
_PLOTTED = 20
_RULES = "A wrong MCQ loses a third of its marks. MSQs and NATs lose nothing, and an MSQ has no partial credit."


class LobbyPage(Page):
    widest = 96

    def __init__(self, tutor: TutorApp, message: str = "") -> None:
        super().__init__(tutor)
        self._message, self._stretch, self._abandoning = message, 0, False
        self._progress = self.session.store.progress()
        self._load()

    def trail(self) -> list[str]:
        return ["Exam"]

    def keys(self) -> list[Key]:
        if self._abandoning:
            return [Key("y", "abandon it", self._abandon), Key("escape n enter", "keep it", self._ask)]
        stretch = [] if self._unfinished else [Key("t", "more time", self._stretch_time)]
        verb = "open" if self._menu.selected.id in self._progress.papers else "choose"
        return [
            *self._menu.keys(verb),
            *stretch,
            self.help_key(),
            Key("escape q", "back", partial(self.tutor.open_home, "exam")),
        ]

    def body(self, width: int, height: int) -> list[Text]:
        menu, papers = self._menu, len(self._progress.papers)
        rows = [menu.row(item, width) for item in menu.items]
        pace = f"You get {SECONDS_A_MARK * _STRETCHES[self._stretch] / 60:g} minutes a mark."
        note = "The clock is stopped." if self._unfinished else f"{pace} {_RULES}"
        if self._abandoning:
            note = "Abandon this paper? Its responses are thrown away, and it counts for nothing."
        alert = self._abandoning or self._message
        lines = [Text(), *rows[: len(rows) - papers], Text()]
        lines += indented(wrap(f"{self._message} {note}".strip(), width - 6, "warn" if alert else "muted"), 6)
        if not papers:
            return lines
        lines += [Text(), heading("Your papers", width)]
        room = height - len(lines)
        plot = self._plot(width, min(room - min(papers, 3), 11)) if papers > 1 else []
        listed, at = room - len(plot), menu.at - (len(rows) - papers)
        first = max(0, at - listed + 1)
        return lines + rows[-papers:][first : first + listed] + plot

    def _load(self) -> None:
        self._unfinished = paper = self.session.store.open_paper()
        if paper:
            done = f"{sum(map(answered, paper.responses))} of {len(paper.questions)} answered"
            left = Text(f"{clock(paper.seconds - paper.elapsed)} left", "warn")
            items = [
                Item("resume", "Resume", f"{paper.title}: {done}", left, partial(self.tutor.sit, Plan())),
                Item("abandon", "Abandon", "Throw it away, to start another", Text(), self._ask),
            ]
        else:
            items = [
                Item(
                    name,
                    plan.title,
                    f"{plan.questions} questions {_ABOUT.get(name, 'from all topics')}",
                    Text(),
                    partial(self._start, plan),
                )
                for name, plan in presets(self._progress).items()
            ]
            items.append(Item("custom", "Your own", "Choose the topics, count and minutes", Text(), self._customise))
        for id, record in reversed(self._progress.papers.items()):
            score = Text(f"{in_thirds(Fraction(record.thirds, 3))} of {record.out_of}", "strong")
            items.append(Item(id, f"{record.day:%d %b %Y}", record.title, score, partial(self._reopen, id), ""))
        self._menu = Menu(items)

    def _plot(self, width: int, height: int) -> list[Text]:
        records = list(enumerate(self._progress.papers.values(), 1))[-_PLOTTED:]
        points = [Point(Const(number), Const(100 * record.thirds) / (3 * record.out_of)) for number, record in records]
        across = (records[0][0] - 0.2, max(records[-1][0], records[0][0] + 6) + 0.2)
        plot = Plot(("paper", "score, %"), across, (0, 100), points=points, path=True)
        return pictures.draw(plot, View(lambda _: None, lambda _: None, (), set(), set()), width, height)

    async def _start(self, plan: Plan) -> None:
        await self.tutor.sit(plan._replace(stretch=_STRETCHES[self._stretch]))

    async def _customise(self) -> None:
        await self.tutor.go(CustomPage(self.tutor, _STRETCHES[self._stretch]))

    async def _reopen(self, id: str) -> None:
        if paper := self.session.store.paper(id):
            await self.tutor.open_results(paper)
        else:
            self._message = "That paper's file is missing or can't be read."

    def _ask(self) -> None:
        self._abandoning = not self._abandoning

    def _abandon(self) -> None:
        self.session.store.change_open_paper(lambda _: None)
        self._abandoning, self._message = False, ""
        self._load()

    def _stretch_time(self) -> None:
        self._stretch = (self._stretch + 1) % len(_STRETCHES)
