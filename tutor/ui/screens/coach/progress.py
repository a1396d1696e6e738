"""Every skill's standing, what is due, and the last weeks' practice."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from tutor import texts
from tutor.practice.coach import report
from tutor.practice.coach.scope import studied_skills
from tutor.practice.plan.holds import Hold, skills_on_hold
from tutor.practice.plan.planner import StudyPlan
from tutor.practice.problem import topic_of
from tutor.store.days import count_days
from tutor.store.events import SkillReset
from tutor.store.rating import DAYS_TO_PROVE, is_solid
from tutor.topics import TOPICS, skill_ids
from tutor.ui.ascii import usable
from tutor.ui.base import TutorScreen
from tutor.ui.screens import practising
from tutor.ui.screens.coach.charts import daily_charts, score_chart
from tutor.ui.screens.coach.select_first import SelectFirstMenu
from tutor.ui.screens.coach.settings import ExamDateDialog
from tutor.ui.screens.titles import full_title
from tutor.ui.text import meter, spread, wrap
from tutor.ui.widgets.lines import FittedLines, Lines
from tutor.ui.widgets.menu import Item
from tutor.ui.widgets.standing import skill_status
from tutor.words import counted, short_date

_SHOWS_TRENDS = "shows-trends"  # the class under which the charts take the place of the skills
_OTHER_VIEW = "Changes between the skills and the charts of your practice"
_ROOM_FOR_THE_TALLY, _ROOM_FOR_SUMMARIES = 68, 170  # columns
_BESIDE_A_BAR = 40  # columns, for a skill's title and its figures
_ON_A_SKILL = ("drill", "reset", "move_by_topics")  # the actions that need the list in view
_WHY_ON_HOLD = {
    Hold.LESSON: "It is on hold: the review sets this topic's lesson first.",
    Hold.PLAN: "It is on hold: your plan leaves it out. You can still drill it.",
}


class ProgressScreen(TutorScreen):
    own_styles = "progress.tcss"
    guides = ("standing", "levels")
    AUTO_FOCUS = "#skills"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "drill", "drill", priority=True, tooltip="Practise the selected skill"),
        Binding("tab", "show_trends(True)", "trends", tooltip=_OTHER_VIEW),
        Binding("tab", "show_trends(False)", "skills", tooltip=_OTHER_VIEW),
        Binding("d", "ask_for_the_date", "exam date", tooltip="Set the day of your exam, or remove it"),
        Binding("g", "goal", "goal", tooltip="Change your goal or your minutes a day, or take a placement"),
        Binding("x", "reset", "reset", tooltip="Forget your progress in the selected skill"),
        Binding("X", "reset_all", "reset all", tooltip="Forget all your progress, lessons, mistakes and papers"),
        Binding("right", "move_by_topics(1)", "next topic", show=False, priority=True),
        Binding("left", "move_by_topics(-1)", "previous topic", show=False, priority=True),
    ]

    def body(self) -> ComposeResult:
        self._menu = SelectFirstMenu(id="skills")
        self._about = Lines(self._draw_about, "about")
        with Horizontal(classes="body"):
            with Vertical(id="standings"):
                yield self.pane(Lines(self._draw_readiness), "Ready for the exam")
                yield self.pane(self._menu, "The standing of each skill", "fill")
                yield self.pane(self._about, "This skill", "titled")
            with Vertical(id="trends"):
                yield self.pane(FittedLines(self._draw_days, "days"), "Day by day", "titled")
                yield self.pane(FittedLines(self._draw_scores, "scores"), "Exam scores", "titled")

    def trail(self) -> list[str]:
        return ["Progress"]

    def status(self) -> Text:
        return Text("".join(report.countdown(self._progress, self.session.today)), "muted")

    def load(self) -> None:
        self._progress = self.session.store.progress()
        today = self.session.today
        self._standings = {skill: report.standing_of(self._progress, skill, today) for skill in skill_ids()}
        self._on_hold = skills_on_hold(StudyPlan(self._progress, today))
        self._fill()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "show_trends":
            return not self.is_wide and parameters != (self.has_class(_SHOWS_TRENDS),)
        return not (action in _ON_A_SKILL and self.has_class(_SHOWS_TRENDS))

    def on_resize(self) -> None:
        if self.is_wide and self.has_class(_SHOWS_TRENDS):
            self.action_show_trends(False)
        if self._filled_for != self.app.size.width:
            self._fill()
        self.call_after_refresh(self._menu.scroll_to_highlight)

    def on_option_list_option_highlighted(self) -> None:
        self._about.redraw()
        if self._skill == skill_ids()[0]:
            self._menu.scroll_home(animate=False, immediate=True)  # or its topic's heading stays out of view

    # Keys

    def action_drill(self) -> None:
        self._menu.action_select()

    def action_show_trends(self, shown: bool) -> None:
        self.set_class(shown, _SHOWS_TRENDS)
        self.set_focus(None if shown else self._menu)
        self.refresh_bindings()

    def action_move_by_topics(self, by: int) -> None:
        topic = TOPICS[(TOPICS.index(self._topic) + by) % len(TOPICS)]
        skills = skill_ids(topic)
        self._menu.select(skills[-1])  # on the way, so that the whole topic scrolls into view
        self._menu.select(skills[0])

    def action_ask_for_the_date(self) -> None:
        self.app.push_screen(ExamDateDialog(self.session.store))

    def action_goal(self) -> None:
        from tutor.ui.screens.welcome.screen import WelcomeScreen  # it loads the engine

        self.app.push_screen(WelcomeScreen())

    def action_reset(self) -> None:
        reset = partial(self.session.store.record, SkillReset(self._skill))
        self.tutor.confirm(f"Reset “{self._full_title}”? It can't be undone.", "reset it", reset)

    def action_reset_all(self) -> None:
        question = "Reset ALL progress, lessons, mistakes and papers? It can't be undone."
        self.tutor.confirm(question, "reset all", self.session.store.reset_all)

    # Drawing

    @property
    def _skill(self) -> str:
        return self._menu.selected.id if self._menu.selected else skill_ids()[0]

    @property
    def _topic(self) -> str:
        topic = topic_of(self._skill)
        assert topic
        return topic

    @property
    def _full_title(self) -> str:
        return full_title(self._skill)

    @property
    def _bar(self) -> int:
        """The columns of a skill's bar."""
        width = self.app.size.width
        if width >= _ROOM_FOR_SUMMARIES:
            return min(width - _ROOM_FOR_SUMMARIES + 10, 30)
        return min(max(usable(width // 2 - 4 if self.is_wide else width) - _BESIDE_A_BAR, 3), 36)

    def _fill(self) -> None:
        self._filled_for = self.app.size.width
        self._menu.fill([self._item(topic, skill) for topic in TOPICS for skill in skill_ids(topic)])

    def _item(self, topic: str, skill: str) -> Item:
        status = skill_status(self._standings[skill], self._bar)
        text = texts.skill(skill)
        drill = partial(practising.practise, self.tutor, skill)
        summary = text.summary if self.app.size.width >= _ROOM_FOR_SUMMARIES else ""
        return Item(skill, text.title, summary, drill, status, key="", section=texts.topic(topic).title)

    def _draw_readiness(self, width: int) -> list[Text]:
        standings = [self._standings[skill] for skill in studied_skills(self._progress)]
        ready = sum(each.ready for each in standings)
        due = report.due_skills(self._progress, self.session.today)
        count = f"{len(due)} due" if self.is_narrow else report.due_count(due, self._on_hold)
        words = Text.assemble((f"{ready} of {len(standings)}", "strong"), " skills exam-ready")
        words.append_text(Text.assemble((" · ", "muted"), (count, "warn" if due else "muted")))
        if self.is_narrow:
            return [words]
        return [spread(words, meter(ready / len(standings), width - words.cell_len - 3, "good"), width)]

    def _draw_about(self, width: int) -> list[Text]:
        each = self._standings[self._skill]
        tally = self._progress.tally([self._skill])
        title = Text(self._full_title, "lit")
        if not each.due:
            return [title, *wrap("You have not finished a problem of this skill yet.", width, "muted")]
        facts = [f"Level: {each.level}", "due now" if each.is_due else f"due on {short_date(each.due)}"]
        if tally.tries and width >= _ROOM_FOR_THE_TALLY:
            facts.append(f"{tally.successes} of {counted(tally.tries, 'answer')} right at once")
        hold = self._on_hold.get(self._skill)
        advice = _WHY_ON_HOLD[hold] if hold and each.is_due else self._way_to_ready()
        return [title, *wrap(" · ".join(facts), width, "muted"), *wrap(advice, width)]

    def _way_to_ready(self) -> str:
        """Names the first of the things that still keep the selected skill from being exam-ready."""
        record = self._progress.skills[self._skill]
        if self._standings[self._skill].ready:
            return "This skill is exam-ready."
        if not is_solid(record):
            return "To be ready, solve more problems with no slip or hint."
        if (days := DAYS_TO_PROVE - count_days(record.proved_on, self.session.today)) > 0:
            return f"To be ready, solve one at the answer level with no help on {counted(days, 'more day')}."
        return "To be ready, solve a few more, to show that it was not luck."

    def _draw_days(self, width: int, height: int) -> list[Text]:
        today = self.session.today
        return daily_charts(report.daily_series(self._progress, today), today, width, height)

    def _draw_scores(self, width: int, height: int) -> list[Text]:
        return score_chart(list(self._progress.papers.values()), width, height)
