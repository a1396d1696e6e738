"""Choosing a paper, resuming or abandoning one, and the scores so far."""

from functools import partial
from statistics import mean
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from tutor import texts
from tutor.practice import fixed_sets
from tutor.practice.exam import held
from tutor.practice.exam.scoring import RULES, answered, score_of
from tutor.practice.exam.setter import CUSTOM, Plan, presets
from tutor.practice.exam.sitting import Sitting
from tutor.store.papers import SECONDS_A_MARK, Paper
from tutor.store.records import PaperRecord
from tutor.ui.base import TutorScreen
from tutor.ui.screens.exam import notices
from tutor.ui.screens.exam.outcome import percent
from tutor.ui.text import clock, definitions, meter, wrap
from tutor.ui.widgets.lines import FittedLines, Lines
from tutor.ui.widgets.menu import Item, Menu
from tutor.ui.widgets.standing import colour_of, score_bars, share_of

if TYPE_CHECKING:
    from tutor.ui.screens.exam.custom import CustomChoices

_STRETCHES = (1.0, 1.25, 1.5, 2.0)
_ABOUT = {
    "past-papers": "in GATE's shapes",
    "weak": "on weak skills",
    "real-gate": "that GATE has set",
    "study-notes": "that never change",
}
_CHANGED = "That paper has changed in another terminal. This is how it stands now."
_LEAST_TO_CHART = 3  # papers; a chart of fewer only repeats their list
_BAR = 14  # columns
_TITLES = 15  # columns, so that the two lists line up


class LobbyScreen(TutorScreen):
    own_styles = "exam.tcss"
    guides = ("questions",)
    AUTO_FOCUS = "#choices"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "choose", priority=True),
        Binding("u", "continue", "continue", tooltip="Continue your last paper from when you last pressed a key"),
        Binding("t", "stretch(True)", "more time", tooltip="Allow more minutes for each mark"),
        Binding("t", "stretch(False)", "usual time", tooltip="Go back to the minutes of the real exam"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._stretch = _STRETCHES[0]
        self._unfinished: Paper | None = None
        self._frozen: Paper | None = None
        self._custom: CustomChoices | None = None
        self._choices = Menu(title_column=_TITLES, id="choices")
        self._papers = Menu(title_column=_TITLES + 3, id="papers")

    def body(self) -> ComposeResult:
        with Vertical(classes="body"):
            yield Lines(self._draw_terms, "terms", "unless-wide")
            yield self.pane(self._choices, "Sit a paper", "titled")
            yield self.pane(Lines(self._draw_rules), "The rules", "wide-only")
            yield self.pane(self._papers, "Your papers", "titled")
            yield self.pane(Lines(self._draw_keys, "paper-keys"), "While you sit a paper")
            yield self.pane(FittedLines(self._draw_scores, "trend"), "Your scores", "titled")

    def trail(self) -> list[str]:
        return ["Exam"]

    def load(self) -> None:
        store = self.session.store
        self._progress = store.progress()
        self._unfinished = held.unfinished_paper(store)
        self._frozen = None if self._unfinished else held.frozen_paper(store)
        choices = self._ways_to_end(self._unfinished) if self._unfinished else self._ways_to_start()
        if self._frozen:  # it comes first only for a learner who has not seen its result
            choices.insert(0 if held.has_an_unseen_result(store) else len(choices), self._way_to_continue(self._frozen))
        self._choices.fill(choices)
        self._papers.fill([self._paper_item(id, record) for id, record in reversed(self._progress.papers.items())])
        self._papers.can_focus = bool(self._papers.items)
        self.set_class(not self._papers.items, "no-papers")
        self.set_class(len(self._papers.items) < _LEAST_TO_CHART, "no-chart")

    def layout_changed(self) -> None:
        self.load()

    def note_input(self) -> None:
        if self._frozen:
            held.note_result_seen(self.session.store, self._frozen)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "stretch":
            return not self._unfinished and parameters == (self._stretch != _STRETCHES[-1],)
        return action != "continue" or self._frozen is not None

    def action_choose(self) -> None:
        if isinstance(self.focused, Menu):
            self.focused.action_select()

    def action_stretch(self, more: bool) -> None:
        self._stretch = _STRETCHES[_STRETCHES.index(self._stretch) + 1 if more else 0]
        self._show_the_change()

    def action_continue(self) -> None:
        if self._frozen and held.frozen_paper(self.session.store) == self._frozen:
            self._sit(Sitting(self.session, self._frozen))
        else:
            self._show_the_change(_CHANGED)

    # The rows

    def _ways_to_start(self) -> list[Item]:
        items = []
        for name, usual in presets(self._progress).items():
            plan = usual._replace(stretch=self._stretch)
            detail = f"{plan.questions} questions {_ABOUT.get(name, f'from {plan.spread}')}"
            minutes = Text(f"{plan.marks:2} marks, {round(plan.seconds_for(plan.marks) / 60):3} min", "muted")
            items.append(Item(name, plan.title, detail, partial(self._start, plan), minutes))
        custom = Item("custom", CUSTOM, "Choose the topics, count and minutes", self._customise)
        fresh = len(items) - len(fixed_sets.NAMES)
        return [*items[:fresh], custom, *items[fresh:]]

    def _ways_to_end(self, paper: Paper) -> list[Item]:
        left = Text(f"{clock(paper.seconds - paper.elapsed)} left", "warn")
        question = "Abandon this paper? Its responses are thrown away, and it counts for nothing."
        abandon = partial(self.tutor.confirm, question, "abandon it", partial(self._abandon, paper))
        return [
            Item("resume", "Resume", _how_far(paper), partial(self._resume, paper), left),
            Item("abandon", "Abandon", "Throw it away, to start another", abandon),
        ]

    def _way_to_continue(self, paper: Paper) -> Item:
        left = Text(f"{clock(paper.silence)} left", "warn")
        return Item("continue", "Continue", f"{paper.title}, from where you stopped", self.action_continue, left, "u")

    def _paper_item(self, id: str, record: PaperRecord) -> Item:
        share = share_of(record)
        bar = meter(max(share, 0), _BAR if self.is_wide else 0, colour_of(share))
        score = Text.assemble(
            (score_of(record), "strong"), " " if self.is_wide else "", bar, (percent(share).rjust(5), colour_of(share))
        )
        if self.is_narrow:
            return Item(
                id, f"{record.day:%d %b} {record.title}", "", partial(self._reopen, id), Text(score_of(record)), ""
            )
        return Item(id, f"{record.day:%d %b %Y}", record.title, partial(self._reopen, id), score, "")

    # What they do

    def _start(self, plan: Plan) -> None:
        self._sit(Sitting.open(self.session, plan))

    def _sit(self, sitting: Sitting) -> None:
        from tutor.ui.screens.exam.paper import PaperScreen

        self.tutor.say("")  # any news here was of another paper
        self.app.push_screen(PaperScreen(sitting))

    def _customise(self) -> None:
        from tutor.ui.screens.exam.custom import CustomChoices, CustomScreen

        self._custom = self._custom or CustomChoices()
        self.app.push_screen(CustomScreen(self._custom, self._stretch))

    def _reopen(self, id: str) -> None:
        from tutor.ui.screens.exam.paper import PaperScreen
        from tutor.ui.screens.exam.results import ResultsScreen

        if paper := self.session.store.paper(id):
            self.app.push_screen(ResultsScreen(paper, PaperScreen))
        else:
            self.tutor.say("Only the score of that paper could be found.")

    def _resume(self, shown: Paper) -> None:
        if (latest := held.unfinished_paper(self.session.store)) and latest.id == shown.id:
            self._sit(Sitting(self.session, latest))
        else:
            self._show_the_change(_CHANGED)

    def _abandon(self, shown: Paper) -> None:
        """Abandons the paper only if it is still just as it was shown."""
        latest = held.unfinished_paper(self.session.store)
        if latest and (latest.id, latest.owner, latest.answers) == (shown.id, shown.owner, shown.answers):
            held.abandon(self.session.store, latest)
            self._show_the_change()
        else:
            self._show_the_change(_CHANGED)

    def _show_the_change(self, news: str = "") -> None:
        self.tutor.say(news)
        self.load()
        self.redraw()

    # Drawing

    def _draw_terms(self, width: int) -> list[Text]:
        if self._frozen:
            return notices.offer_to_continue(self._frozen, width)
        if self._unfinished:
            return wrap(f"{_how_far(self._unfinished)}. The clock is stopped.", width, "muted")
        return wrap(f"You get {SECONDS_A_MARK * self._stretch / 60:g} minutes a mark. {RULES}", width, "muted")

    def _draw_rules(self, width: int) -> list[Text]:
        kinds = definitions(texts.help().guides["questions"].rows, width, airy=True)
        return [*self._draw_terms(width), Text(), *kinds]

    def _draw_keys(self, width: int) -> list[Text]:
        return definitions(texts.help().guides["sitting"].rows, width, airy=True)

    def _draw_scores(self, width: int, height: int) -> list[Text]:
        papers = list(self._progress.papers.values())
        if len(papers) < _LEAST_TO_CHART:
            return wrap(
                f"Your scores will show here as a chart, once you have sat {_LEAST_TO_CHART} papers.", width, "muted"
            )
        if not self.is_wide:
            return score_bars(papers, width, height)
        shares = list(map(share_of, papers))
        figures = {"Latest": shares[-1], "Best": max(shares), "Mean": mean(shares)}
        line = Text("    ").join(
            Text.assemble((f"{name} ", "muted"), (percent(share), "strong")) for name, share in figures.items()
        )
        return [line, Text(), *score_bars(papers, width, height - 2)]


def _how_far(paper: Paper) -> str:
    return f"{paper.title}: {sum(map(answered, paper.responses))} of {len(paper.questions)} answered"
