"""The welcome's three questions, with what each answer does."""

from datetime import date
from functools import partial
from typing import NamedTuple, Protocol

from tutor.practice.coach.course import is_newcomer
from tutor.practice.coach.report import read_exam_day, read_minutes
from tutor.practice.coach.scope import studied_topics
from tutor.practice.session import Session
from tutor.store.events import ExamDaySet, GoalChosen, MinutesChosen
from tutor.store.records import USUAL_MINUTES, Goal
from tutor.words import counted

_FIRST_SITTING, _LAST_SITTING = date(2027, 2, 6), date(2027, 2, 21)  # of GATE 2027
_NO_DATE = "none"
_MINUTES_OFFERED = (10, 20, 30, 45, 60)


class Option(NamedTuple):
    title: str
    effect: str  # it is shown while the option is selected
    advice: str = ""  # in the empty box, if the question has one


class Question(NamedTuple):
    words: str
    options: "dict[Option, Answer]"
    usual: int  # the option that is selected at first
    box: str = ""  # the label of a box for something typed


class Answer(Protocol):
    def __call__(self, typed: str, /) -> object:
        """Raises InputError, with nothing saved, if what was typed can't be used."""


def about_the_goal(session: Session) -> Question:
    progress = session.store.progress()
    gate = "The kinds of question that GATE has set come first."
    if session.today <= _LAST_SITTING:
        gate += " GATE 2027 is held between 6 and 21 February."
    words = {
        Goal.GATE: ("The GATE DA exam", gate),
        Goal.COURSE: ("A course", "Skills come in the order of the lessons. All are revised just before your exam."),
        Goal.INTEREST: ("My own interest", "Skills come in the order of the lessons, at your own pace."),
    }
    options: dict[Option, Answer] = {}
    for goal, (title, effect) in words.items():
        day = _usual_day(session, goal)
        advice = f"{day.day} {day:%b %Y}, or type one" if day else "none, or type one"
        effect += f" For no date, type “{_NO_DATE}”." if day else ""
        options[Option(title, effect, advice)] = partial(_save_the_goal, session, goal)
    usual = list(words).index(progress.goal or Goal.GATE)
    return Question("What are you studying for, and when?", options, usual, "Exam date")


def _usual_day(session: Session, goal: Goal) -> date | None:
    """Returns the exam day to suggest: the one that is set already, unless the goal changes.

    For GATE it is the first sitting, to be safe.
    """
    progress, today = session.store.progress(), session.today
    if progress.exam_day and progress.exam_day >= today and progress.goal in (goal, None):
        return progress.exam_day
    return _FIRST_SITTING if goal is Goal.GATE and progress.goal is not goal and today <= _FIRST_SITTING else None


def _save_the_goal(session: Session, goal: Goal, typed: str) -> None:
    day = _usual_day(session, goal)
    if typed:
        day = None if typed.lower() == _NO_DATE else read_exam_day(typed, session.today)
    session.store.record(GoalChosen(goal), ExamDaySet(day))


def about_the_time(session: Session) -> Question:
    now = session.store.progress().round_minutes
    offered = sorted({*_MINUTES_OFFERED, now})
    options = dict[Option, Answer]()
    for minutes in offered:
        effect = f"Each day's review lasts for about {minutes} minutes, at your own speed."
        effect += " A lesson counts towards that time. You can always do more."
        title = f"{minutes} minutes (a good start)" if minutes == USUAL_MINUTES else f"{minutes} minutes"
        options[Option(title, effect, "type it here")] = partial(_save_the_minutes, session, minutes)
    return Question("How long can you study each day?", options, offered.index(now), "Another number")


def _save_the_minutes(session: Session, selected: int, typed: str) -> None:
    session.store.record(MinutesChosen(read_minutes(typed) if typed else selected))


def about_the_subject(session: Session, *, go_on: Answer, place: Answer, forget: Answer) -> Question:
    progress = session.store.progress()
    unproved = [topic for topic in studied_topics(progress) if topic not in progress.placed]
    test = (
        f"A placement asks up to {counted(len(unproved), 'question')}, one for each topic, in "
        "about ten minutes or less. You skip the lessons that you prove, and a miss costs nothing."
    )
    if is_newcomer(progress):
        first_lesson = "You begin with the first lesson. School calculus is all that you need."
        options = {Option("Yes, teach me from the start", first_lesson): go_on, Option("No, I know some", test): place}
        return Question("Are neural networks new to you?", options, 0)
    options = {Option("Go on from where I am", "Your lessons and practice stay as they are."): go_on}
    if unproved:
        options[Option("Take a placement", test)] = place
    if progress.placed:
        comes_back = "The lessons that your placement skipped come back, unless you have practised their topics."
        options[Option("Forget my placement", comes_back)] = forget
    return Question("Do you want to change where you are?", options, 0)
