"""Choosing a paper, resuming or abandoning one, and the scores so far."""

from functools import partial

from rich.text import Text

from tutor.engine.figures import Plot, Point
from tutor.engine.formula import Const
from tutor.practice.exam import held
from tutor.practice.exam.scoring import answered, score_of
from tutor.practice.exam.setter import CUSTOM, Plan, presets
from tutor.practice.exam.sitting import Sitting
from tutor.store.papers import SECONDS_A_MARK, Paper
from tutor.ui import pictures
from tutor.ui.keys import Key
from tutor.ui.page import Stack
from tutor.ui.pictures.view import View
from tutor.ui.screens.choosing import MenuPage
from tutor.ui.screens.exam.custom import CustomPage
from tutor.ui.screens.exam.paper import PaperPage
from tutor.ui.screens.exam.results import ResultsPage, frozen_note
from tutor.ui.text import alert, clock, indented, wrap
from tutor.ui.widgets.menu import Item

_STRETCHES = (1.0, 1.25, 1.5, 2.0)
_ABOUT = {"past-papers": "like those that GATE has set", "weak": "from your lowest skills"}
_PLOTTED, _PLOT_ROWS, _LEAST_LISTED = 20, 11, 3  # papers, rows, papers
_RULES = "A wrong MCQ loses a third of its marks. MSQs and NATs lose nothing, and an MSQ has no partial credit."


class LobbyPage(MenuPage):
    verb = "start"
    guides = ("questions",)

    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        self._stretch, self._message = _STRETCHES[0], ""
        self._frozen: Paper | None = None
        self._custom = CustomPage(stack, self._sit)

    def trail(self) -> list[str]:
        return ["Exam"]

    def paper_page(self, sitting: Sitting) -> PaperPage:
        self._message = ""
        return PaperPage(self.stack, sitting, on_losing_it=self._say_it_was_taken)

    def items(self) -> list[Item]:
        store = self.session.store
        self._progress, self._unfinished = store.progress(), held.unfinished_paper(store)
        self._frozen = None if self._unfinished else held.frozen_paper(store)
        items = self._ways_to_end(self._unfinished) if self._unfinished else self._ways_to_start()
        if self._frozen:  # it comes first only for a learner who has not seen its result
            items.insert(0 if held.has_an_unseen_result(store) else len(items), self._way_to_take_up(self._frozen))
        for id, record in reversed(self._progress.papers.items()):
            day, reopen, score = f"{record.day:%d %b %Y}", partial(self._reopen, id), Text(score_of(record), "strong")
            items.append(Item(id, day, record.title, reopen, score, "", "Your papers", "open"))
        return items

    def note_input(self) -> None:
        if self._frozen:
            held.note_result_seen(self.session.store, self._frozen)

    def keys(self) -> list[Key]:
        more = "usual time" if self._stretch == _STRETCHES[-1] else "more time"
        return [*super().keys(), *([] if self._unfinished else [Key("t", more, self._stretch_time)])]

    def body(self, width: int, height: int) -> list[Text]:
        pace = f"You get {SECONDS_A_MARK * self._stretch / 60:g} minutes a mark."
        note = "The clock is stopped." if self._unfinished else f"{pace} {_RULES}"
        message = self._message or (frozen_note(self._frozen) if self._frozen and self._offers_to_take_up else "")
        top = [Text(), *indented(alert(message, width - 3) or wrap(note, width - 3, "muted"), 3), Text()]
        papers, room = len(self._progress.papers), height - len(top)
        listed = len(self.menu.items) - papers + min(papers, _LEAST_LISTED) + 1
        plot = self._plot(width, min(room - listed, _PLOT_ROWS)) if papers > 1 else []
        return top + self.menu.window(width, room - len(plot)) + plot

    def _ways_to_start(self) -> list[Item]:
        items = []
        for name, plan in presets(self._progress).items():
            detail = f"{plan.questions} questions {_ABOUT.get(name, 'from all topics')}"
            minutes = Text(f"≈ {plan._replace(stretch=self._stretch).likely_minutes:3} min", "muted")
            items.append(Item(name, plan.title, detail, partial(self._sit, plan), minutes))
        customise = partial(self.stack.open, self._custom)
        return [*items, Item("custom", CUSTOM, "Choose the topics, count and minutes", customise, verb="choose")]

    def _ways_to_end(self, paper: Paper) -> list[Item]:
        done = f"{paper.title}: {sum(map(answered, paper.responses))} of {len(paper.questions)} answered"
        left = Text(f"{clock(paper.seconds - paper.elapsed)} left", "warn")
        question = "Abandon this paper? Its responses are thrown away, and it counts for nothing."
        abandon = partial(self.stack.confirm, question, "abandon it", partial(self._abandon, paper))
        return [
            Item("resume", "Resume", done, partial(self._resume, paper), left, verb="resume"),
            Item("abandon", "Abandon", "Throw it away, to start another", abandon, verb="abandon"),
        ]

    def _way_to_take_up(self, paper: Paper) -> Item:
        left = Text(f"{clock(paper.silence)} left", "warn")
        detail = f"{paper.title}, from your last key"
        return Item("take-up", "Take it up", detail, partial(self._take_up, paper), left, "u", verb="take it up")

    @property
    def _offers_to_take_up(self) -> bool:
        return self.menu.selected.id == "take-up"

    def _plot(self, width: int, height: int) -> list[Text]:
        records = list(enumerate(self._progress.papers.values(), 1))[-_PLOTTED:]
        points = [Point(Const(number), Const(100 * record.thirds) / (3 * record.out_of)) for number, record in records]
        across = (records[0][0] - 0.2, max(records[-1][0], records[0][0] + 6) + 0.2)
        plot = Plot(("paper", "score, %"), across, (0, 100), points=points, path=True)
        return pictures.draw(plot, View(), width, height)

    def _sit(self, plan: Plan) -> None:
        page = self.paper_page(Sitting.open(self.session, plan._replace(stretch=self._stretch)))
        if self.stack.top is self._custom:
            self.stack.close(then=page)
        else:
            self.stack.open(page)

    def _say_it_was_taken(self) -> None:
        self._message = "That paper has been taken up in another terminal."

    def _reopen(self, id: str) -> None:
        if paper := self.session.store.paper(id):
            self.stack.open(ResultsPage(self.stack, paper))
        else:
            self._message = "Only the score of that paper could be found."

    def _resume(self, shown: Paper) -> None:
        if (latest := held.unfinished_paper(self.session.store)) and latest.id == shown.id:
            self.stack.open(self.paper_page(Sitting(self.session, latest)))
        else:
            self._say_it_has_changed()

    def _take_up(self, shown: Paper) -> None:
        if held.frozen_paper(self.session.store) == shown:
            self.stack.open(self.paper_page(Sitting(self.session, shown)))
        else:
            self._say_it_has_changed()

    def _abandon(self, shown: Paper) -> None:
        """Only the paper that was shown, as it was shown."""
        latest = held.unfinished_paper(self.session.store)
        if latest and (latest.id, latest.owner, latest.answers) == (shown.id, shown.owner, shown.answers):
            held.abandon(self.session.store, latest)
            self._message = ""
            self.load()
        else:
            self._say_it_has_changed()

    def _say_it_has_changed(self) -> None:
        self._message = "That paper has changed in another terminal. This is how it stands now."
        self.load()

    def _stretch_time(self) -> None:
        self._stretch = _STRETCHES[(_STRETCHES.index(self._stretch) + 1) % len(_STRETCHES)]
        self.load()
