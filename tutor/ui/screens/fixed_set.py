"""A fixed set of questions: its list, and its problems drilled in turn."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical

from tutor.practice import fixed_sets
from tutor.practice.coach.standing import level_for
from tutor.practice.exam import held
from tutor.practice.exam.setter import fixed_plan
from tutor.practice.exam.sitting import Sitting
from tutor.practice.fixed_sets import FixedQuestion
from tutor.practice.problem import topic_of
from tutor.practice.session import Session
from tutor.ui.base import TutorScreen
from tutor.ui.screens import practising
from tutor.ui.screens.drill import DrillScreen
from tutor.ui.screens.titles import full_title
from tutor.ui.text import wrap
from tutor.ui.widgets.formula_card import formula_card
from tutor.ui.widgets.lines import FittedLines, Lines
from tutor.ui.widgets.menu import Item, Menu
from tutor.ui.widgets.question import Printed
from tutor.words import counted

_SIT_THEM_ALL = "sit"  # the id of that row; a question's row has its position as its id
_NO_OPTIONS = "Enter opens it as a drill, with no options. To have the options, press 0 and sit them all."
_FRESH = "Drill fresh problems of the same shape"


def begin(session: Session, name: str, at: int, *, from_paper: bool = False) -> None:
    """Begins a question of a set.

    It is never a worked example, which would give away a question that can be met only once.
    """
    question = fixed_sets.load(name).questions[at]
    progress = session.store.progress()
    problem = question.problem()
    level = level_for(progress, problem)
    was_met = question.source in fixed_sets.sources_met(name, progress)
    if from_paper:
        session.begin_from_paper(problem, question.skill)
    else:
        session.begin(problem, question.skill, "steps" if level == "example" else level)
    if was_met:  # so a clean run is not scored
        session.drill.work.watched = True


class FixedSetScreen(TutorScreen):
    own_styles = "fixed_set.tcss"
    guides = ("questions",)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "open", priority=True),
        Binding("f", "fresh", "fresh ones", tooltip=_FRESH),
    ]

    def __init__(self, name: str) -> None:
        super().__init__()
        self._set_name = name
        self._set = fixed_sets.load(name)
        self._menu = Menu("0", id="questions")
        self._about = Lines(self._draw_about, "about")
        self._preview = FittedLines(self._draw_preview)
        self._formulas = Lines(self._draw_formulas)

    def body(self) -> ComposeResult:
        with Container(classes="body columns"):
            with Vertical(classes="main"):
                yield self.pane(self._menu, self._set.title)
                yield self.pane(self._about, "About it")
                yield self.pane(self._formulas, "Formulas", "wide-only", "fill")
            with Vertical(classes="side wide-only"):
                yield self.pane(self._preview, "The question", "fill")

    def trail(self) -> list[str]:
        return [self._set.title]

    def load(self) -> None:
        plan = fixed_plan(self._set_name)
        terms = Text(f"{plan.marks} marks, {round(plan.seconds_for(plan.marks) / 60)} min", "muted")
        sit = Item(_SIT_THEM_ALL, "Sit them all", "As one timed paper", self._sit, terms, key="0")
        self._drilled = fixed_sets.sources_drilled(self._set_name, self.session.store.progress())
        self._menu.fill([sit, *(self._item(at, each) for at, each in enumerate(self._set.questions))])

    def layout_changed(self) -> None:
        self.load()

    def on_option_list_option_highlighted(self) -> None:
        for pane in (self._about, self._preview, self._formulas):
            pane.redraw()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "fresh" or self._question is not None

    def action_open(self) -> None:
        self._menu.action_select()

    def action_fresh(self) -> None:
        if self._question:
            practising.practise_afresh(self.tutor, self._question.skill)

    @property
    def _question(self) -> FixedQuestion | None:
        selected = self._menu.selected
        return self._set.questions[int(selected.id)] if selected and selected.id != _SIT_THEM_ALL else None

    def _item(self, at: int, question: FixedQuestion) -> Item:
        tick = "✓ " if question.source in self._drilled else "  "
        terms = Text.assemble((tick, "good"), (f"{question.kind} · {counted(question.marks, 'mark'):7}", "muted"))
        key = str(at + 1) if at < 9 else ""  # the digits have run out
        return Item(str(at), question.source, question.about, partial(self._drill, at), terms, key)

    def _drill(self, at: int) -> None:
        begin(self.session, self._set_name, at)
        self.app.push_screen(FixedDrillScreen(self._set_name, at))

    def _sit(self) -> None:
        from tutor.ui.screens.exam.paper import PaperScreen

        if held.unfinished_paper(self.session.store) or held.has_an_unseen_result(self.session.store):
            self.tutor.say("You have an unfinished paper. Finish or abandon it first, under Exam.")
        else:
            self.app.push_screen(PaperScreen(Sitting.open(self.session, fixed_plan(self._set_name))))

    def _draw_about(self, width: int) -> list[Text]:
        if not (question := self._question):
            return wrap(f"{self._set.about}.", width, "muted")
        skill = full_title(question.skill)
        about = f"{question.about}. " if self.is_narrow else ""  # a narrow row has no detail
        opens = _NO_OPTIONS if question.on_a_paper().ranked else "Enter opens it as a drill."
        return wrap(f"{about}{opens} {question.ours} Fresh ones come from {skill}.", width, "muted")

    def _draw_formulas(self, width: int) -> list[Text]:
        topic = topic_of((self._question or self._set.questions[0]).skill)
        assert topic
        return formula_card(topic, width, airy=True)

    def _draw_preview(self, width: int, height: int) -> list[Text]:
        if not (question := self._question):
            return wrap("The paper has every question of this list, under the rules of the exam.", width, "muted")
        return Printed(question.on_a_paper()).whole([], width, height)


class FixedDrillScreen(DrillScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f", "fresh", "fresh ones", tooltip=_FRESH)]

    def __init__(self, name: str, at: int = 0, *, from_paper: bool = False) -> None:
        """The session has begun that question."""
        self._set_name = name
        self._questions = fixed_sets.load(name).questions
        self._at = at
        self._from_paper = from_paper
        super().__init__(self._questions[at].credit)

    def trail(self) -> list[str]:
        return [f"{self._at + 1} of {len(self._questions)}", self._questions[self._at].source]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.session.drill.step is None if action == "fresh" else super().check_action(action, parameters)

    def action_fresh(self) -> None:
        app, skill = self.tutor, self._questions[self._at].skill
        app.close_screen(self)  # only one screen can hold the drill
        practising.practise_afresh(app, skill)

    def action_onward(self) -> None:
        if self._at + 1 == len(self._questions):
            self.action_back()
            return
        self._at += 1
        begin(self.session, self._set_name, self._at, from_paper=self._from_paper)
        self.show_another_problem(self._questions[self._at].credit)
