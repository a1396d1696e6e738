"""Home: today's review first, then the topics, the exam and how it is going.

Each screen that it leads to is imported when it is first opened, to keep the start quick.
"""

from functools import partial

from rich.text import Text

from tutor import texts
from tutor.practice.coach import report
from tutor.practice.exam import held
from tutor.practice.problem import first_of_a_skill, topic_of, trail
from tutor.practice.run import unfinished
from tutor.store.drills import SavedDrill
from tutor.store.rating import is_live
from tutor.store.records import Tally
from tutor.topics import PAST_PAPERS, TOPICS, skill_ids
from tutor.ui.screens.choosing import MenuPage
from tutor.ui.text import centred
from tutor.ui.widgets.menu import Item
from tutor.words import counted

_BANNER = [
    ("○─╮ ╭─●─╮    ", "╭─╮ ╭─╮     ┼─ ╷ ╷ ┼─ ╭─╮ ╭─"),
    ("  ├─┤   ├─●  ", "│ │ │ │ ──  │  │ │ │  │ │ │ "),
    ("○─╯ ╰─●─╯    ", "╵ ╵ ╵ ╵     ╰─ ╰─╯ ╰─ ╰─╯ ╵ "),
]
_WELCOME = "Neural networks by hand: type each value, and learn what went wrong"
_ROOM_FOR_DOTS = 76  # columns


class HomePage(MenuPage):
    leaving = ""
    has_maths = False
    guides = ("standing",)
    _narrow = False

    def items(self) -> list[Item]:
        self._progress = self.session.store.progress()
        self._standings = {
            skill: report.standing_of(self._progress, skill, self.session.today) for skill in skill_ids()
        }
        left = unfinished(self.session.store)
        own = [self._continue_item(saved) for saved in left[:1] if not topic_of(saved.posed.skill)]
        review = self._review_item(first_of_a_skill(left))
        left_today = bool(own) and left[0].day == self.session.today
        first = [*own, review] if left_today else [review, *own]
        return [*first, *map(self._topic_item, (*TOPICS, PAST_PAPERS)), *self._other_items()]

    def status(self) -> Text:
        today = self._progress.days.get(self.session.today, Tally())
        return Text(f"{counted(today.steps, 'step')} today" if today.steps else "", "muted")

    def body(self, width: int, height: int) -> list[Text]:
        if self._narrow != (width < _ROOM_FOR_DOTS):
            self._narrow = not self._narrow
            self.load()
        banner = centred([Text.assemble((net, "muted"), "  ", (name, "accent")) for net, name in _BANNER], width)
        said = report.headline(self._progress, self.session.today) if self._progress.skills else _WELCOME
        motto, blank = centred([Text(said, "muted")], width), Text()
        rows = self.menu.rows(width)
        layouts = [
            [blank, *banner, blank, *motto, blank, *self.menu.rows(width, airy=True)],
            [blank, *banner, blank, *motto, blank, *rows],
            [blank, *banner, *motto, blank, *rows],
            [*banner, *motto, blank, *rows],
            [*banner, *motto, *rows],
            [blank, *motto, blank, *rows],
        ]
        return next((lines for lines in layouts if len(lines) <= height), self.menu.window(width, height))

    def _review_item(self, left: SavedDrill | None) -> Item:
        today = self._progress.review_on(self.session.today)
        due = sum(each.is_due for each in self._standings.values())
        title = "Review" if self._progress.skills else "Start here"
        detail, status = "Twenty minutes of practice, chosen for you", Text(f"{due} due" if due else "", "warn")
        if left:
            detail = "Continue " + " › ".join(trail(left.posed.skill, left.posed.title))
            status = Text("unfinished", "warn")
        elif today.problems:
            detail = f"Go on with today's: {counted(today.problems, 'problem')} so far"
        elif today.rounds:
            detail, status = "Another round, if you like", Text("✓ done today", "good")
        elif today.skipped_rounds:
            detail = "You skipped most of the last round. Try another"
        return Item("review", title, detail, self._review, status, "r", verb="start")

    def _continue_item(self, saved: SavedDrill) -> Item:
        status = Text("unfinished", "warn")
        resume = partial(self._continue, saved)
        return Item("continue", "Continue", saved.posed.title, resume, status, "c", verb="continue")

    def _topic_item(self, topic: str) -> Item:
        standings = [self._standings[skill] for skill in skill_ids(topic)]
        status = Text(f"{sum(each.ready for each in standings)}/{len(standings)}" if self._narrow else "", "muted")
        for each in [] if self._narrow else standings:
            status.append(*(("●", "good") if each.ready else ("◐", "accent") if each.due else ("○", "muted")))
        choose = partial(self._open_topic, topic)
        if topic == PAST_PAPERS:
            return Item(topic, "Past papers ★", "What GATE asked, in fresh numbers", choose, status, "p", "Topics")
        text = texts.topic(topic)
        return Item(topic, text.title, text.summary, choose, status, section="Topics")

    def _other_items(self) -> list[Item]:
        live = sum(is_live(made, self.session.today) for made in self._progress.mistakes.values())
        is_open = any(paper.is_open for paper in self._progress.held_papers.values())
        ran_out = held.has_an_unseen_result(self.session.store)
        sitting = Text("unfinished" if is_open else "time ran out" if ran_out else "", "warn")
        uncured = Text(f"{live} live" if live else "", "warn")
        return [
            Item("exam", "Exam", "A timed paper under GATE's rules", self._open_exam, sitting, "e", ""),
            Item("own", "My problems", "Enter your own, and check your working", self._open_own, Text(), "m", ""),
            Item("notebook", "Notebook", "Your own mistakes, and their cures", self._open_notebook, uncured, "n", ""),
            Item(
                "progress", "Progress", "Every skill's standing; your exam date", self._open_progress, Text(), "s", ""
            ),
        ]

    def _review(self) -> None:
        from tutor.ui.screens.coach.review import review_page

        self.stack.open(review_page(self.stack))

    def _continue(self, saved: SavedDrill) -> None:
        from tutor.ui.screens.drill import DrillPage

        latest = self.session.store.progress().unfinished.get(saved.run)  # another terminal may have gone on with it
        if latest and self.session.resume(latest):
            self.stack.open(DrillPage(self.stack))
        else:
            self.load()

    def _open_topic(self, topic: str) -> None:
        from tutor.ui.screens.topic import TopicPage

        self.stack.open(TopicPage(self.stack, topic))

    def _open_exam(self) -> None:
        from tutor.ui.screens.exam.lobby import LobbyPage

        self.stack.open(LobbyPage(self.stack))

    def _open_own(self) -> None:
        from tutor.ui.screens.own.shelf import ShelfPage

        self.stack.open(ShelfPage(self.stack))

    def _open_notebook(self) -> None:
        from tutor.ui.screens.coach.notebook import NotebookPage

        self.stack.open(NotebookPage(self.stack))

    def _open_progress(self) -> None:
        from tutor.ui.screens.coach.progress import ProgressPage

        self.stack.open(ProgressPage(self.stack))
