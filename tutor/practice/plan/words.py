"""What the plan says, at home, on its screen and in `nn-tutor plan`. It speaks of the time left, never of time lost."""

from collections.abc import Iterable
from datetime import date
from math import ceil

from tutor import texts, topics
from tutor.practice.coach.course import studies_for_gate
from tutor.practice.coach.scope import studied_topics
from tutor.practice.plan.forecast import Day, DayKind, Forecast
from tutor.practice.plan.pace import ENOUGH_PROBLEMS
from tutor.practice.plan.planner import Status, StudyPlan
from tutor.practice.plan.work import minutes_of
from tutor.practice.skills import is_concept_skill, topic_id
from tutor.words import counted, listed, listed_briefly

HEADLINES = {
    Status.NO_DATE: "No exam date yet",
    Status.DATE_PASSED: "Your exam date has passed",
    Status.ON_TRACK: "On track",
    Status.WITHIN_REACH: "Within reach",
    Status.SHORT_OF_TIME: "Time is short",
    Status.LAST_DAYS: "The last days",
    Status.EXAM_TODAY: "Your exam is today",
}
_MARKS = (
    "In each GATE DA paper from 2024 to 2026, this topic carried about 5 of the 100 marks, and each time in new "
    "shapes. So keep most of your time for the other subjects."
)
WARM_UP = "A warm-up, only if you want one"
_FAR_OFF = 180  # days
_MOST_LESSONS_NAMED = 2  # in one day
_MOST_FOR_FIVE_MARKS = 60  # minutes a day


def dated(day: date, today: date) -> str:
    """Writes a day as "6 Feb". The year is added only if the day is far from today."""
    return f"{day.day} {day:%b}" + (f" {day.year}" if abs((day - today).days) > _FAR_OFF else "")


def targets_name(plan: StudyPlan) -> str:
    return f"{_target_name(plan)}s"


def _target_name(plan: StudyPlan) -> str:
    return "★ skill" if studies_for_gate(plan.progress) else "core skill"


def what_a_star_means(plan: StudyPlan) -> str:
    return "★ marks a skill that a real GATE paper has set." if studies_for_gate(plan.progress) else ""


def targets_ready(plan: StudyPlan) -> int:
    return len(plan.work.ready.intersection(plan.targets))


def what_is_next(plan: StudyPlan) -> str:
    """Sums up the plan in a few words, for home."""
    if not plan.timetable.exam_day:
        return "See your days, or set an exam date"
    if plan.status in (Status.LAST_DAYS, Status.EXAM_TODAY):
        return HEADLINES[plan.status]
    if plan.before_a_mock:
        return _next_before_a_mock(plan)
    next_mock = next((day for day in plan.mocks if day > plan.today), None)
    return f"The next mock is on {dated(next_mock, plan.today)}" if next_mock else "Your days up to the exam"


def _next_before_a_mock(plan: StudyPlan) -> str:
    if untried := _untried_targets(plan):
        return f"Try {counted(untried, f'more {_target_name(plan)}')} before a mock"
    return f"Take {counted(len(plan.before_a_mock), 'more lesson')} before a mock"


def _untried_targets(plan: StudyPlan) -> int:
    return sum(step.id in plan.targets for step in plan.before_a_mock)


def _before_a_mock(plan: StudyPlan) -> str:
    """Counts what a mock is waiting for, as in "2 lessons, 3 ★ skills and 1 other skill that they need"."""
    lessons, targets = sum(step.is_lesson for step in plan.before_a_mock), _untried_targets(plan)
    counts = {"lesson": lessons, _target_name(plan): targets}
    parts = [counted(count, noun) for noun, count in counts.items() if count]
    if others := len(plan.before_a_mock) - lessons - targets:
        parts.append(f"{counted(others, 'other skill')} that {'it needs' if targets == 1 else 'they need'}")
    return listed(parts)


def verdict(forecast: Forecast) -> str:
    """What follows the headline."""
    plan = forecast.plan
    sentences = [_verdict(forecast)]
    if plan.status is Status.EXAM_TODAY:
        return sentences[0]
    if not (plan.pace.is_measured or plan.status is Status.LAST_DAYS):
        sentences.append("The plan is a guess until your own pace is known.")
    if plan.holds_back_todays_mock:
        sentences.append(f"There is no mock today, because {_before_a_mock(plan)} must come first.")
    if plan.timetable.paper_minutes:
        sentences.append("Today's review is shorter, because a paper counts for all the time that it allows.")
    return " ".join(sentences)


def _verdict(forecast: Forecast) -> str:
    plan = forecast.plan
    targets, a_day = f"{len(plan.targets)} {targets_name(plan)}", f"{plan.minutes} minutes a day"
    are_ready = targets_ready(plan) == len(plan.targets)
    match plan.status:
        case Status.EXAM_TODAY:
            return "Read the formulas once, and then rest. Good luck!"
        case Status.LAST_DAYS:
            return "Nothing new is set now. Go over your own mistakes and the formulas, and sleep well."
        case Status.SHORT_OF_TIME:
            return f"{_what_fits(plan)} {_what_would_help(plan)}"
        case Status.ON_TRACK:
            if are_ready:
                return f"All {targets} are exam-ready. {_the_rest(forecast)}"
            return f"At {a_day}, there is time to get all {targets} exam-ready. {_the_rest(forecast)}"
        case Status.WITHIN_REACH:
            enough = "there is just enough time" if plan.pace.is_measured else "there should be time"
            return f"At {a_day}, {enough} to get all {targets} exam-ready. {_the_rest(forecast)}"
    minutes = minutes_of(plan.first_steps) + plan.target_minutes
    days = counted(ceil(minutes / plan.minutes), "day")
    said = f"All {targets} are exam-ready." if are_ready else f"At {a_day}, the {targets} need about {days} of study."
    return f"{said} Set {'a new' if plan.progress.exam_day else 'a'} date to get mocks and a plan for the last days."


def _what_fits(plan: StudyPlan) -> str:
    met, of_all = len(plan.kept.intersection(plan.targets)), f"{len(plan.targets)} {targets_name(plan)}"
    if plan.can_only_begin:
        return f"At {plan.minutes} minutes a day, you can make a start towards one of the {of_all}."
    if met < len(plan.targets):
        return f"At {plan.minutes} minutes a day, the plan reaches {met} of the {of_all}."
    ready = f"get about {len(plan.ready_in_time)} exam-ready" if plan.ready_in_time else "improve each one"
    return f"At {plan.minutes} minutes a day, you can practise all {of_all}, and {ready}."


def _what_would_help(plan: StudyPlan) -> str:
    minutes = plan.minutes_needed()
    if minutes is None:
        return "Each one that you learn can earn marks."
    said = f"To get them all ready would take about {minutes} minutes a day"
    if minutes > _MOST_FOR_FIVE_MARKS and studies_for_gate(plan.progress):
        return f"{said}, which is a lot for about 5 marks."
    return f"{said}."


def _the_rest(forecast: Forecast) -> str:
    plan = forecast.plan
    if plan.left_out:
        return f"To keep time for revision, the plan leaves out {counted(len(plan.left_out), 'other skill')}."
    if not forecast.all_met_by:
        return "You have met every skill, so the rest is revision."
    said = f"You should have met every skill by {dated(forecast.all_met_by, plan.today)}."
    if plan.timetable.days_left > _FAR_OFF:
        return f"{said} After that, short reviews keep them fresh."
    return said


def about(day: Day, most_skills: int = 2) -> str:
    """What a day holds, in one line."""
    if day.kind is DayKind.EXAM:
        return "Your exam"
    parts = []
    if day.mock:
        parts.append(day.mock.title if day.is_mock_certain else f"{day.mock.title}, if you keep up")
    if len(day.lessons) > _MOST_LESSONS_NAMED:
        parts.append(counted(len(day.lessons), "lesson"))
    elif day.lessons:
        parts.append("Lesson: " + ", ".join(texts.topic(topic).title for topic in day.lessons))
    if day.new_skills and (day.lessons or day.mock or not most_skills):
        parts.append(counted(len(day.new_skills), "new skill"))
    elif day.new_skills:
        parts.append("New: " + listed_briefly([skill_name(skill) for skill in day.new_skills], most_skills))
    if day.has_mistakes:
        parts.append("Your mistakes")
    if day.has_formulas:
        parts.append("Formulas")
    return " · ".join(parts) or "Revision"


def skill_name(skill: str) -> str:
    """Every topic has a skill called Concepts, so that one is named by its topic."""
    text = texts.skill(skill)
    return f"{texts.topic(topic_id(skill)).title} concepts" if is_concept_skill(skill) else text.title


def left_out(plan: StudyPlan) -> list[tuple[str, str]]:
    """Returns a title and its left-out skills for each topic.

    On the day of the exam, such a list would only discourage.
    """
    if plan.status is Status.EXAM_TODAY:
        return []
    rows = []
    for topic in topics.TOPICS:
        skills = [skill for skill in topics.skill_ids(topic) if skill in plan.left_out]
        if skills:
            is_whole = skills == topics.skill_ids(topic)
            rows.append((texts.topic(topic).title, "all of it" if is_whole else _titles(plan, skills)))
    return rows


def _titles(plan: StudyPlan, skills: Iterable[str]) -> str:
    starred = plan.targets if studies_for_gate(plan.progress) else ()
    return ", ".join(texts.skill(skill).title + (" ★" if skill in starred else "") for skill in skills)


def notes(plan: StudyPlan) -> list[tuple[str, str]]:
    """What the plan rests on, each under a short name."""
    if plan.status is Status.EXAM_TODAY:  # it is too late for advice on how to spend the days
        return []
    rows = {
        "Mocks": _mocks(plan),
        "Marks": _MARKS if studies_for_gate(plan.progress) else "",
        "Pace": _pace(plan),
        "Extra": _beyond_gate(plan),
        "Time": _why_skills_are_left_out(plan),
    }
    return [(name, text) for name, text in rows.items() if text]


def _mocks(plan: StudyPlan) -> str:
    days = [dated(day, plan.today) for day in plan.mocks]
    if not days:
        said = "None is planned." if plan.timetable.days_for_a_mock else ""
    elif plan.timetable.days_left > _FAR_OFF:
        said = f"There are {len(days)}, and the first is on {days[0]}."
    else:
        said = f"{listed(days)}."
    if not (said and plan.before_a_mock):
        return said
    rule = f"A mock is set only after you have tried all the {targets_name(plan)} and taken their lessons."
    if plan.is_a_last_day:  # and so they will not be set
        return f"{said} {rule}"
    return f"{said} {rule} Still to come: {_before_a_mock(plan)}."


def _pace(plan: StudyPlan) -> str:
    pace = plan.pace
    minutes = pace.problem_minutes
    time = f"{round(minutes, 1):g} minutes" if minutes >= 1.5 else f"{round(minutes * 60)} seconds"
    if pace.is_measured:
        said = f"You take about {time} a problem."
    else:
        said = f"Until you have finished {ENOUGH_PROBLEMS} problems outside exams, the plan assumes {time} for each."
    days = round(pace.attendance * 7)
    said += f" The plan allows {pace.lesson_minutes:.0f} minutes for a lesson, and {days} days of study a week."
    return said if days == 7 else f"{said} You choose your days off, so the calendar does not mark them."


def _why_skills_are_left_out(plan: StudyPlan) -> str:
    """A calendar with weeks of revision looks as if it had room for more skills."""
    if not plan.left_out or plan.is_a_last_day:
        return ""
    said = "The days of revision are not spare time. Each skill that you learn must be practised again."
    if plan.has_time and (problems := round(plan.target_minutes / plan.pace.problem_minutes)):
        said += f" The {targets_name(plan)} alone need about {counted(problems, 'problem')} after their first tries."
    return f"{said} The list of skills that are left out changes as you study, or if you change your minutes."


def _beyond_gate(plan: StudyPlan) -> str:
    studied = studied_topics(plan.progress)
    return " ".join(
        f"GATE does not ask about “{texts.topic(topic).title}”. It is {'' if topic in studied else 'not '}included."
        for topic in topics.TOPICS
        if topic in topics.BEYOND_GATE
    )
