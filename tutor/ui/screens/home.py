"""Home, as a dashboard: what to do today, how each topic stands, and the latest scores."""

from datetime import timedelta
from functools import partial
from itertools import zip_longest
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll

from tutor import texts
from tutor.practice.coach import report
from tutor.practice.coach.choosing import STUBBORN, LessonPick, choose
from tutor.practice.coach.course import is_newcomer, is_part_way, studies_for_gate
from tutor.practice.coach.scope import studied_skills
from tutor.practice.exam import held
from tutor.practice.plan.holds import skills_on_hold
from tutor.practice.plan.planner import Status, StudyPlan
from tutor.practice.plan.words import HEADLINES, WARM_UP, targets_name, targets_ready, what_is_next
from tutor.practice.problem import first_of_a_skill, topic_of
from tutor.practice.run import unfinished
from tutor.store.drills import SavedDrill
from tutor.store.rating import is_live
from tutor.store.records import Tally
from tutor.topics import TOPICS, skill_ids
from tutor.ui.base import TutorScreen
from tutor.ui.screens import places, practising, studying
from tutor.ui.screens.plan.today import STYLES, planned_items
from tutor.ui.screens.titles import full_title
from tutor.ui.text import fitted, meter, wrap
from tutor.ui.widgets.lines import FittedLines, Lines
from tutor.ui.widgets.menu import Item, Menu
from tutor.ui.widgets.standing import colour_of, day_bars, score_bars, share_of, topic_status
from tutor.words import counted

_WELCOME = "Neural networks by hand: type each value, and learn what went wrong."
_SCORES_LISTED, _MOST_DAYS, _DUE_ROWS = 4, 56, 3
_TITLES = 20  # columns, so that the three lists line up
_TODAY_ROWS = 4  # with more, the last of home is out of view in 24 rows
# The columns from which today's work has room for a detail beside each title: in one column, and in a pane.
_DETAILS_BESIDE, _DETAILS_BESIDE_IN_A_PANE = 79, 136


class HomeScreen(TutorScreen):
    guides = ("standing",)
    AUTO_FOCUS = "#today"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "open", priority=True),
        Binding("t", "plan", "plan", show=False, tooltip=places.PLAN.about),
        Binding("q", "app.quit", "quit"),
    ]

    def body(self) -> ComposeResult:
        self._today = Menu(details_matter=True, title_column=_TITLES, id="today")
        self._topics = Menu(title_column=_TITLES, id="topics")
        self._more = Menu(title_column=_TITLES, id="more")
        self._more_beside = Menu(title_column=_TITLES, id="more-beside")
        with VerticalScroll(classes="body", can_focus=False):
            yield Lines(self._at_a_glance, "glance", "unless-wide")
            yield self.pane(self._today, "Today", "titled")
            yield self.pane(Lines(self._readiness, "readiness"), "", "wide-only")
            yield self.pane(self._topics, "Topics", "titled")
            yield self.pane(Container(self._more, self._more_beside, id="places"), "More", "titled")
            yield self.pane(FittedLines(self._practice), "Minutes of practice each day", "chart")
            yield self.pane(FittedLines(self._scores), "Exam scores", "chart")

    def load(self) -> None:
        self._progress = self.session.store.progress()
        today = self.session.today
        self._standings = {skill: report.standing_of(self._progress, skill, today) for skill in skill_ids()}
        self._studied = {skill: self._standings[skill] for skill in studied_skills(self._progress)}
        self._plan = StudyPlan(self._progress, today)
        self._on_hold = skills_on_hold(self._plan)
        self._due = report.due_skills(self._progress, today)
        self.query_one("#readiness").border_title = "Ready for the exam" if self._progress.skills else "Welcome"
        self._fill()

    def layout_changed(self) -> None:
        self._fill()

    def status(self) -> Text:
        progress, today = self._progress, self.session.today
        steps = progress.days.get(today, Tally()).steps
        facts = [f"{counted(steps, 'step')} today"] if steps else []
        return Text(" · ".join([*facts, *report.countdown(progress, today)]), "muted")

    def action_open(self) -> None:
        if isinstance(self.focused, Menu):
            self.focused.action_select()

    def action_plan(self) -> None:
        places.PLAN.open(self.tutor)

    def _fill(self) -> None:
        self._today.details_matter = self._has_details_below
        self._today.fill(self._today_items())
        self._topics.fill([self._topic_item(topic) for topic in TOPICS])
        self._more.details_matter = self.is_wide
        more = [self._place_item(place) for place in places.MORE]
        # In a short window they stand in two columns, without their details, so that all of home is in view.
        in_two_columns = self.has_class("-short") and not self.is_wide
        first_column = (len(more) + 1) // 2 if in_two_columns else len(more)
        self._more.fill(more[:first_column])
        self._more_beside.fill(more[first_column:])
        self._more_beside.display = in_two_columns

    @property
    def _has_details_below(self) -> bool:
        return self.app.size.width < (_DETAILS_BESIDE_IN_A_PANE if self.is_wide else _DETAILS_BESIDE)

    def _today_items(self) -> list[Item]:
        planned = planned_items(self.tutor, self._plan)
        if self.is_narrow:
            planned = [item._replace(detail="") for item in planned]
        paper = [item for item in planned if item.id == "paper"]
        if is_newcomer(self._progress):
            welcome = partial(places.GOAL.open, self.tutor)
            review = partial(places.REVIEW.open, self.tutor)
            return [
                *paper,
                Item("welcome", "Start here", "Three questions, then a lesson", welcome, key="b"),
                Item("skip", "Review", "" if self.is_narrow else "Begin without the questions", review, key="r"),
            ]
        items = self._work_items([item for item in planned if item not in paper])
        has_moved_on = bool(self._progress.reviews)
        if (placement := self._progress.placement) and (placement.answers or not has_moved_on):
            detail = f"Go on with it: {counted(len(placement.answers), 'answer')} so far"
            resume = partial(places.PLACEMENT.open, self.tutor)
            item = Item("placement", "Placement", detail, resume, Text("unfinished", "warn"), "b")
            items.insert(1 if has_moved_on else 0, item)
        items = paper + items
        rows_to_spare = _TODAY_ROWS - len(items)
        return items + self._advice()[-rows_to_spare:] if rows_to_spare > 0 else items

    def _work_items(self, planned: list[Item]) -> list[Item]:
        left = unfinished(self.session.store)
        own = [self._continue_item(saved) for saved in left[:1] if not topic_of(saved.posed.skill)]
        review = self._review_item(first_of_a_skill(left))
        was_left_today = bool(own) and left[0].day == self.session.today
        if was_left_today:
            return [*own, *planned, review, self._plan_item()]
        return [*planned, review, *own, self._plan_item()]

    def _plan_item(self) -> Item:
        status = self._plan.status
        verdict = Text(HEADLINES[status].lower(), STYLES[status]) if status in STYLES else Text()
        detail = "" if self._has_details_below else what_is_next(self._plan)
        return Item("plan", "Plan", detail, self.action_plan, verdict, "t")

    def _review_item(self, left: SavedDrill | None) -> Item:
        today = self._progress.review_on(self.session.today)
        minutes = self._progress.minutes_of_the_round(self.session.today)
        detail = f"{minutes} minutes, chosen for you"
        if self._plan.mock_to_sit:
            detail = "Practice for after the mock"
        elif self._plan.timetable.paper_minutes:
            detail = f"{minutes} minutes, after today's paper"
        status = Text(report.due_count(self._due, self._on_hold) if self._due else "", "warn")
        if left:
            title = full_title(left.posed.skill, left.posed.title)
            detail = title if self.is_narrow else f"Continue {title}"
            status = Text("unfinished", "warn")
        elif self._plan.status is Status.EXAM_TODAY:
            detail, status = WARM_UP, Text()
        elif isinstance(first := choose(self._progress, self.session.today, [], self._plan), LessonPick):
            detail = self._about_the_lesson(first.topic)
            status = Text("✓ done today", "good") if today.rounds else status
        elif today.problems:
            detail = f"Go on: {counted(today.problems, 'problem')} so far today"
        elif today.rounds:
            detail = "Another round, if you like"
            status = Text("✓ done today", "good")
        elif today.skipped_rounds:
            detail = "Mostly skipped. Try another round"
        return Item("review", "Review", detail, partial(places.REVIEW.open, self.tutor), status, "r")

    def _about_the_lesson(self, topic: str) -> str:
        words = f"Lesson: {texts.topic(topic).title}"
        if not is_part_way(self._progress, topic):
            return words
        lesson = self._progress.lessons[topic]
        return f"{words}, page {lesson.number} of {lesson.pages}"

    def _continue_item(self, saved: SavedDrill) -> Item:
        resume = partial(self._continue, saved)
        return Item("continue", "Continue", saved.posed.title, resume, Text("unfinished", "warn"), "c")

    def _advice(self) -> list[Item]:
        """Returns rows for the one skill and the one mistake that most need work."""
        items = []
        weak = [each for each in self._studied.values() if each.share is not None and not each.ready]
        weak = [each for each in weak if each.skill not in self._on_hold]
        if weakest := min(weak, key=lambda each: each.share or 0, default=None):
            where = full_title(weakest.skill)
            status = Text(weakest.percent, colour_of(weakest.share or 0))
            items.append(
                Item("work", "Work on", where, partial(practising.practise, self.tutor, weakest.skill), status, "w")
            )
        if live := self._live_mistakes():
            made = Text(counted(self._progress.mistakes[live[0]].count, "time"), "warn")
            items.append(Item("fix", "Fix", texts.mistake_name(live[0]), partial(self._fix, live[0]), made, "f"))
        return [] if self.is_narrow else items

    def _topic_item(self, topic: str) -> Item:
        standings = [self._standings[skill] for skill in skill_ids(topic)]
        status = topic_status(self._progress, topic, standings, self._bar_width)
        text = texts.topic(topic)
        open_it = partial(places.open_topic, self.tutor, topic)
        number = TOPICS.index(topic) + 1
        key = str(number) if number < 10 else topic[0]  # a key is one character
        return Item(topic, text.title, text.summary, open_it, status, key)

    @property
    def _bar_width(self) -> int:
        if self.is_narrow:
            return 5
        return 16 if self.app.size.width >= 150 else 8

    def _place_item(self, place: places.Place) -> Item:
        status = Text(self._what_waits_at(place), "warn")
        return Item(place.key, place.title, place.about, partial(place.open, self.tutor), status, place.key)

    def _what_waits_at(self, place: places.Place) -> str:
        if place is places.EXAM:
            if any(paper.is_open for paper in self._progress.held_papers.values()):
                return "unfinished"
            return "time ran out" if held.has_an_unseen_result(self.session.store) else ""
        if place is places.NOTEBOOK and (live := len(self._live_mistakes())):
            return f"fix {live}" if self.is_narrow else f"{live} to fix"
        return ""

    def _live_mistakes(self) -> list[str]:
        return [id for id, made in self._progress.commonest_mistakes() if is_live(made, self.session.today)]

    def _at_a_glance(self, width: int) -> list[Text]:
        """Says in one line what the wide layout's panes say."""
        if is_newcomer(self._progress):
            return wrap(_WELCOME, width, "muted")
        plan = self._plan
        line = Text.assemble(
            (f"{targets_ready(plan)} of {len(plan.targets)}", "strong"), (f" {targets_name(plan)} exam-ready", "muted")
        )
        if studies_for_gate(self._progress) and not self.is_narrow:
            line.append(" (★: set by GATE)", "muted")
        if shares := [share_of(paper) for paper in self._progress.papers.values()]:
            latest = shares[-1:] if self.is_narrow else shares[-_SCORES_LISTED:]
            line.append(" · exams" if len(latest) > 1 else " · exam", "muted")
            line.append_text(Text.assemble(*((f" {share:.0%}", colour_of(share)) for share in latest)))
        return [fitted(line, width)]

    def _readiness(self, width: int) -> list[Text]:
        if not self._progress.skills:
            return wrap(f"{_WELCOME} Press Enter to begin.", width)
        lines = []
        targets = "★ Set by GATE" if studies_for_gate(self._progress) else "Core skills"
        for name, skills in ((targets, self._plan.targets), ("All skills", list(self._studied))):
            ready = sum(self._standings[skill].ready for skill in skills)
            bar = meter(ready / len(skills), min(width - 25, 30), "good")
            lines.append(Text.assemble((f"{name:14}", "muted"), bar, f" {ready} of {len(skills)}"))
        due = [full_title(skill) for skill in self._due]
        if len(due) > _DUE_ROWS:
            due[_DUE_ROWS - 1 :] = [f"and {len(due) - _DUE_ROWS + 1} more"]
        for label, said in zip_longest(["Due"], due or ["nothing"], fillvalue=""):
            lines.append(fitted(Text.assemble((f"{label:14}", "muted"), said), width))
        return lines

    def _practice(self, width: int, height: int) -> list[Text]:
        if not self._progress.days:
            return wrap("The time that you spend each day will show here.", width, "muted")
        today = self.session.today
        days = [today - timedelta(back) for back in reversed(range(min((width - 4) // 2, _MOST_DAYS)))]
        minutes = [self._progress.days.get(day, Tally()).seconds / 60 for day in days]
        return day_bars(minutes, f"{days[0]:%d %b}", height)

    def _scores(self, width: int, height: int) -> list[Text]:
        if papers := list(self._progress.papers.values()):
            return score_bars(papers, width, height)
        return wrap("Your exam scores will show here. Press e to sit a paper.", width, "muted")

    def _fix(self, mistake: str) -> None:
        """Opens the notebook. If the mistake keeps coming back, the page that cures it is opened on top."""
        from tutor.practice.coach.cures import cure_for

        places.NOTEBOOK.open(self.tutor)
        if self._progress.mistakes[mistake].count >= STUBBORN and (link := cure_for(self.session.store, mistake)):
            studying.open_lesson(self.tutor, link.topic, link.page)

    def _continue(self, saved: SavedDrill) -> None:
        from tutor.ui.screens.drill import DrillScreen

        latest = self.session.store.progress().unfinished.get(saved.run)  # another terminal may have gone on with it
        if latest and self.session.resume(latest):
            self.app.push_screen(DrillScreen())
        else:
            self.load()
