"""A sitting of mixed practice, chosen by the coach."""

from collections.abc import Callable
from datetime import date
from math import ceil
from typing import NamedTuple

from tutor import texts, topics
from tutor.engine.suspects import exposes
from tutor.practice.coach import standing
from tutor.practice.coach.choosing import STUBBORN, LessonPick, Pick, choose, lesson_fits
from tutor.practice.coach.cures import cure_for
from tutor.practice.coach.find_error import FindError
from tutor.practice.coach.puzzle import Puzzle
from tutor.practice.lessons.pages import lesson as lesson_of
from tutor.practice.plan.planner import StudyPlan
from tutor.practice.problem import Problem, first_of_a_skill
from tutor.practice.run import unfinished
from tutor.practice.session import Session
from tutor.practice.skills import topic_id
from tutor.store.drills import SavedDrill
from tutor.store.events import LessonLeft, RoundEnded, TimeRead
from tutor.store.folder import Store
from tutor.store.rating import is_ready
from tutor.store.records import Progress, ReviewRecord

_DRAWS = 12  # in search of a problem that suits
_A_GLANCE = 2  # seconds; less reading than this is not worth a line of the journal
_FIND_THE_ERROR = 0.3  # the chance of it, for a skill that is exam-ready


class Result(NamedTuple):
    problem: Problem
    score: float | None  # None where it was only watched


class Review:
    """A round, which goes on from where today's was left.

    After `start` or `advance`, the task in hand is `lesson` or `puzzle` if there is one, and else the session's drill.
    """

    def __init__(self, session: Session) -> None:
        self.session = session
        self.picks: list[Pick] = []
        self.results: list[Result] = []
        self.lesson: LessonPick | None = None
        self.lessons_taken: list[LessonPick] = []
        self.puzzle: Puzzle | None = None
        self.seconds = 0.0
        self.skipped = 0
        self.over = False
        self.ready_before = ready_skills(session.store.progress(), session.today)
        self._has_a_mock_waiting = bool(StudyPlan(session.store.progress(), session.today).mock_to_sit)
        self._has_run_over = False  # it may do so by one problem, for the try after an example
        self._minutes_left = 0  # when the problem in hand was set
        self._number = 1  # of the problem in hand, in its round
        self._studied_before_the_lesson = 0.0  # seconds
        self._after_the_page: Pick | None = None  # the problem that the page in hand was set for

    @property
    def why(self) -> str:
        lessons = [*self.lessons_taken, self.lesson] if self.lesson else self.lessons_taken
        is_first = len(self.picks) + len(lessons) == 1
        offer = "Today's mock is waiting at home. " if is_first and self._has_a_mock_waiting else ""
        warning = " It may take more than today's minutes. Esc keeps your page." if self._lesson_may_run_over else ""
        return offer + (self.lesson or self.picks[-1]).why + warning

    @property
    def place(self) -> str:
        return f"{self._number} · {self._minutes_left} min left"

    @property
    def whole_lessons(self) -> int:
        """How many lessons were finished, not counting skipped lessons or single pages."""
        records = self.session.store.progress().lessons
        taken = (lesson.topic for lesson in self.lessons_taken if not lesson.page)
        return sum(topic in records and records[topic].finished and records[topic].was_mostly_done for topic in taken)

    @property
    def _lesson_may_run_over(self) -> bool:
        """A lesson is never cut short, so a short round can keep to its minutes only if the learner stops."""
        if not self.lesson or self.lesson.page:
            return False
        return not lesson_fits(self.session.store.progress(), self.session.today)

    @property
    def _minutes(self) -> int:
        return self.session.store.progress().minutes_of_the_round(self.session.today)

    @property
    def _round(self) -> ReviewRecord:
        return self.session.store.progress().reviews.get(self.session.today) or ReviewRecord()

    def start(self) -> None:
        if self._round.fills(self._minutes):  # the app was closed on its last problem
            self.session.store.record(RoundEnded())
        saved = first_of_a_skill(unfinished(self.session.store))
        if saved and self._resume(saved):
            self._take_on(Pick(saved.posed.skill, "You left this one unfinished."))
        else:
            self._set_next()

    def advance(self) -> None:
        if self.lesson:
            self._leave_the_lesson(self.lesson)
            if not self.lessons_taken[-1].page and self._round.fills(self._minutes):
                self._end_the_round()
        else:
            if not self._take_result():
                (self.puzzle or self.session).skip()
                self.skipped += 1
            self._count_the_reading()
            self._end_the_round_if_full()
        if not self.over:
            self._set_next()

    def stop(self) -> None:
        if self.lesson:
            self._leave_the_lesson(self.lesson)
        elif self._take_result():
            self._count_the_reading()
            self._end_the_round_if_full()
        else:  # it is counted when it is taken up again
            (self.puzzle or self.session).set_aside()
        self.over = True

    def _resume(self, saved: SavedDrill) -> bool:
        if not saved.posed.planted:
            return self.session.resume(saved)
        self.puzzle = Puzzle.resumed(self.session, saved)
        return self.puzzle is not None

    def _take_on(self, pick: Pick) -> None:
        session = self.session
        self.picks.append(pick)
        (self.puzzle or session).run.in_review = True
        self._number = self._round.problems + 1
        self._minutes_left = max(ceil(self._minutes - self._round.seconds / 60), 1)

    @property
    def _seconds_studied(self) -> float:
        """All the time ever studied. A lesson's time is the rise in this, which leaves out any long pause."""
        return sum(day.seconds for day in self.session.store.progress().days.values())

    def _leave_the_lesson(self, lesson: LessonPick) -> None:
        seconds = round(max(self._seconds_studied - self._studied_before_the_lesson, 0), 1)
        self.session.store.record(LessonLeft(seconds, lesson.mistake))
        self.seconds += seconds
        self.lessons_taken.append(lesson)
        self.lesson = None

    def _take_result(self) -> bool:
        """Adds the result of the task in hand, if it is finished. Returns whether it is."""
        session, puzzle = self.session, self.puzzle
        if puzzle and puzzle.task.corrected:
            self.results.append(Result(puzzle.task.problem, standing.score(puzzle.task.work)))
        elif not puzzle and not session.drill.step:
            self.results.append(Result(session.drill.problem, session.drill.step_score()))
        else:
            return False
        self.seconds += (puzzle or session).run.seconds
        return True

    def _count_the_reading(self) -> None:
        run = (self.puzzle or self.session).run
        if (seconds := run.seconds_since_a_move) >= _A_GLANCE:
            self.session.store.record(TimeRead(seconds, run.id))
            self.seconds += seconds

    def _end_the_round_if_full(self) -> None:
        session = self.session
        was_watched = not self.puzzle and not session.drill.step and session.drill.step_score() is None
        awaits_a_try = was_watched and not self._has_run_over
        if self._round.fills(self._minutes):
            self._has_run_over = True
            if not awaits_a_try:
                self._end_the_round()

    def _end_the_round(self) -> None:
        self.over = True
        self.session.store.record(RoundEnded())

    def _set_next(self) -> None:
        session = self.session
        pick = self._after_the_page or choose(session.store.progress(), session.today, self.picks)
        self.puzzle = self._after_the_page = None
        if isinstance(pick, LessonPick):
            self._set_a_lesson(pick)
        elif page := self._page_before(pick):
            self._after_the_page = pick
            self._set_a_lesson(page)
        else:
            self._set_a_problem(pick)

    def _set_a_lesson(self, lesson: LessonPick) -> None:
        self.lesson = lesson
        self._studied_before_the_lesson = self._seconds_studied

    def _page_before(self, pick: Pick) -> LessonPick | None:
        """Returns a page to read before the problem, if one would help."""
        preparation = _preparation_for(self.session.store.progress(), pick.skill)
        if preparation and preparation not in self.lessons_taken:
            return preparation
        return _cure_first(self.session.store, pick.mistake)

    def _set_a_problem(self, pick: Pick) -> None:
        session, progress = self.session, self.session.store.progress()
        problem = problem_against(session, pick.skill, pick.mistake)
        if standing.level_in_a_review(progress, problem) == "example" and not problem.givens.is_usual():
            problem = _draw_until(session, pick.skill, lambda drawn: drawn.givens.is_usual())
        if is_ready(progress.skills.get(pick.skill), session.today) and session.rng.random() < _FIND_THE_ERROR:
            among = {pick.mistake} if pick.mistake else set(topics.load(pick.skill).teaches)
            if task := FindError.planted(problem, session.rng, among):
                self.puzzle = Puzzle(session, task)
        if not self.puzzle:
            session.begin(problem, pick.skill, standing.level_in_a_review(progress, problem))
        self._take_on(pick)


def _preparation_for(progress: Progress, skill: str) -> LessonPick | None:
    """Returns the extra page that teaches a skill which is still new. A placement spares the learner these too."""
    topic = topic_id(skill)
    if skill in progress.skills or topic in progress.placed:
        return None
    done = progress.lessons[topic].done if topic in progress.lessons else []  # before it was an extra page
    for page in lesson_of(topic).pages:
        if page.prepares_for == skill and page.id not in done:
            why = f"This page prepares you for a new skill: {texts.skill(skill).title}."
            return LessonPick(topic, why, page.id)
    return None


def _cure_first(store: Store, mistake: str) -> LessonPick | None:
    """Returns the page that cures a stubborn mistake. It is set only once, before a problem aimed at that mistake."""
    progress = store.progress()
    if not mistake or mistake in progress.cures_shown or (times := progress.mistakes[mistake].count) < STUBBORN:
        return None
    why = f"This page helps with a mistake that you have made {times} times: {texts.mistake_name(mistake)}."
    link = cure_for(store, mistake)
    return LessonPick(link.topic, why, link.page, mistake) if link else None


def problem_against(session: Session, skill: str, mistake: str) -> Problem:
    """A fresh problem, in which the mistake, if one is given, would change the answer."""
    return _draw_until(session, skill, lambda problem: not mistake or exposes(problem.sheet, mistake))


def _draw_until(session: Session, skill: str, suits: Callable[[Problem], bool]) -> Problem:
    """Returns the first fresh problem that suits or, if none soon does, the last that was drawn."""
    for _ in range(_DRAWS):
        problem = session.draw(skill)
        if suits(problem):
            break
    return problem


def ready_skills(progress: Progress, today: date) -> set[str]:
    return {skill for skill, record in progress.skills.items() if is_ready(record, today)}
