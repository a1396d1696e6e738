"""What to study next, and why. Home shows a review's first choice, so that one is made without the engine."""

from collections.abc import Iterator, Sequence
from datetime import date
from enum import IntEnum
from typing import NamedTuple

from tutor import texts, topics
from tutor.practice.coach.course import Course, is_part_way, studies_for_gate, worth
from tutor.practice.coach.notebook import topic_made_in
from tutor.practice.coach.standing import due
from tutor.practice.plan.pace import pace_of
from tutor.practice.plan.planner import StudyPlan
from tutor.practice.skills import topic_id
from tutor.store.rating import SHAKY, is_live, is_ready, is_solid
from tutor.store.records import Progress
from tutor.words import counted, listed

STUBBORN = 3  # times made, from which a mistake takes every other problem and leads to the page that cures it

_NEW_EVERY = 4  # problems; a backlog must not shut new skills out
_BETWEEN_STEPS = 2  # problems that are due, between two steps of the course
_FIRST_PART = 0.25  # of a round, in which a lesson may begin however long it is
_OVERRUN = 0.1  # of a round, by which a later lesson may make it longer


class _Priority(IntEnum):
    SPARE = 0  # it is set only if nothing else is
    NEW = 1
    DUE = 2
    NEW_IN_TURN = 3  # a new skill, when it is the turn of one
    STARRED = 4  # GATE has set it, or the plan needs it today
    FOLLOW_UP = 5  # the try after an example, or a part of a skill that has just gone badly


class Pick(NamedTuple):
    skill: str
    why: str
    mistake: str = ""  # that the problem should expose
    is_revision: bool = False  # it is due, or follows up some trouble


class LessonPick(NamedTuple):
    topic: str
    why: str
    page: str = ""  # if just one page is set
    mistake: str = ""  # that the page is set to cure


class _Candidate(NamedTuple):
    pick: Pick
    priority: _Priority
    tie_breaks: tuple[float, ...]  # within one priority, the greatest comes first


def _most_urgent(candidates: Sequence[_Candidate]) -> Pick:
    return max(candidates, key=lambda each: (each.priority, each.tie_breaks)).pick


def choose(progress: Progress, today: date, so_far: Sequence[Pick], plan: StudyPlan | None = None) -> Pick | LessonPick:
    """Returns what a review should set after the picks `so_far`. With an exam to come, it follows the plan.

    A caller that has worked out the plan already can pass it in.
    """
    has_an_exam = progress.exam_day is not None and progress.exam_day >= today
    planned = _choose(progress, today, so_far, plan or StudyPlan(progress, today)) if has_an_exam else None
    # A plan may hold too little to go on with, since no skill comes twice running.
    return planned or choose_without_a_plan(progress, today, so_far)


def choose_without_a_plan(progress: Progress, today: date, so_far: Sequence[Pick]) -> Pick | LessonPick:
    return _choose(progress, today, so_far, None) or _lesson(progress, Course(progress).lessons[0])


def _choose(
    progress: Progress, today: date, so_far: Sequence[Pick], plan: StudyPlan | None
) -> Pick | LessonPick | None:
    passed_over = {pick.skill for pick in so_far}
    last = so_far[-1].skill if so_far else ""
    if last and _awaits_a_try(progress, last, so_far) and Course(progress, passed_over).allows(last):
        return _your_turn(last)

    course = Course(progress, passed_over, plan.kept if plan else None)
    allowed = [skill for skill in topics.skill_ids() if course.allows(skill) and skill != last]
    is_a_last_day = plan is not None and plan.is_a_last_day
    if plan and (to_the_targets := _on_the_way_to_the_targets(plan, passed_over)):
        course = Course(progress, passed_over, to_the_targets)
    step, is_urgent = (None, False) if is_a_last_day else _next_step(progress, course, today)
    if step and is_urgent:
        return step
    for pick in _against_mistakes(progress, today, so_far, is_a_last_day):
        if pick.skill in allowed:
            return pick
    if not allowed:
        if not step and course.lessons and not is_a_last_day:
            return _lesson(progress, course.lessons[0])
        return step

    candidates = [_candidate(progress, skill, today, so_far) for skill in allowed]
    if plan and not (step and plan.first_steps):  # meeting the targets comes before making them ready
        candidates += _asked_for_by(plan, allowed, so_far)
    return _step_or_revision(step, candidates, so_far) if step else _most_urgent(candidates)


def _on_the_way_to_the_targets(plan: StudyPlan, passed_over: set[str]) -> set[str]:
    """Returns the skills that are still to try, and the begun targets whose lesson is still to come."""
    to_try = {step.id for step in plan.first_steps if not step.is_lesson} - passed_over
    lessons = {step.id for step in plan.first_steps if step.is_lesson}
    return to_try | {skill for skill in plan.work.begun.intersection(plan.targets) if topic_id(skill) in lessons}


def _step_or_revision(
    step: Pick | LessonPick, candidates: Sequence[_Candidate], so_far: Sequence[Pick]
) -> Pick | LessonPick:
    """While the course is under way it brings all that is new, and revision is mixed in between its steps."""
    waiting = [each for each in candidates if each.pick.is_revision or each.priority is _Priority.FOLLOW_UP]
    has_revised_enough = sum(pick.is_revision for pick in so_far[-_BETWEEN_STEPS:]) == _BETWEEN_STEPS
    return step if has_revised_enough or not waiting else _most_urgent(waiting)


def _times_set(skill: str, so_far: Sequence[Pick]) -> int:
    return sum(pick.skill == skill for pick in so_far)


def _asked_for_by(plan: StudyPlan, allowed: list[str], so_far: Sequence[Pick]) -> Iterator[_Candidate]:
    """The targets that would not be exam-ready in time if they came only when they were due."""
    for skill in allowed:
        times = _times_set(skill, so_far)
        if plan.needs_another_today(skill, times):
            record = plan.progress.skills[skill]
            if not (is_solid(record) and plan.today in record.proved_on):  # it needs another day, and no more
                why = "Your plan sets this today, so that it can be ready in time."
                away = (plan.today - record.last_day).days
                yield _Candidate(Pick(skill, why, is_revision=True), _Priority.STARRED, (0.25, -times, away))


def skills_against(progress: Progress, mistake: str) -> list[str]:
    """Returns the skill where the mistake was last made, and then the others that teach it.

    Of those, the skills of the same topic come first, and then any that have been begun.
    """
    of_its_topic = topics.skill_ids(topic) if (topic := topic_made_in(progress, mistake)) else []
    others = [skill for skill in topics.skill_ids() if mistake in topics.load(skill).teaches]
    made_in = [skill for skill in topics.skill_ids() if skill == progress.mistakes[mistake].skill]
    others.sort(key=lambda skill: (skill not in of_its_topic, skill not in progress.skills))
    return list(dict.fromkeys(made_in + others))


def _next_step(progress: Progress, course: Course, today: date) -> tuple[Pick | LessonPick | None, bool]:
    """The course's next skill or lesson, and whether it comes before any revision."""
    if course.lessons and is_part_way(progress, course.lessons[0]):
        return _lesson(progress, course.lessons[0]), True
    if skill := course.next_skill():
        if course.follows_its_lesson(skill):
            return Pick(skill, "This is your first practice of this topic."), True
        return _new(progress, skill), False
    if course.lessons and _has_room_for_a_lesson(progress, today):
        is_its_last_chance = not _has_room_for_a_lesson(progress, today, after_problems=_BETWEEN_STEPS)
        return _lesson(progress, course.lessons[0]), is_its_last_chance
    return None, False


def _has_room_for_a_lesson(progress: Progress, today: date, after_problems: int = 0) -> bool:
    is_early = _minutes_spent(progress, today, after_problems) <= _FIRST_PART * progress.minutes_of_the_round(today)
    return is_early or lesson_fits(progress, today, after_problems)


def lesson_fits(progress: Progress, today: date, after_problems: int = 0) -> bool:
    """Whether a lesson fits in what is left of the round, at the learner's own pace."""
    at_its_end = _minutes_spent(progress, today, after_problems) + pace_of(progress, today).lesson_minutes
    return at_its_end <= (1 + _OVERRUN) * progress.minutes_of_the_round(today)


def _minutes_spent(progress: Progress, today: date, after_problems: int) -> float:
    return progress.review_on(today).seconds / 60 + after_problems * pace_of(progress, today).problem_minutes


def _lesson(progress: Progress, topic: str) -> LessonPick:
    if is_part_way(progress, topic):
        return LessonPick(topic, "You left this lesson here.")
    if earlier := [f"“{texts.topic(each).title}”" for each in texts.topic(topic).needs]:
        return LessonPick(topic, f"This new topic builds on {listed(earlier)}.")
    return LessonPick(topic, "Each topic begins with a lesson.")


def _new(progress: Progress, skill: str) -> Pick:
    paper = texts.skill(skill).paper if studies_for_gate(progress) else ""
    return Pick(skill, f"This is a new skill. It was set in {paper}." if paper else "This is a new skill.")


def _awaits_a_try(progress: Progress, skill: str, so_far: Sequence[Pick]) -> bool:
    record = progress.skills.get(skill)
    was_only_watched = bool(record and record.due and record.standing is None)
    return was_only_watched and _times_set(skill, so_far) < 2


def _your_turn(skill: str) -> Pick:
    return Pick(skill, "You have watched one worked. Now it is your turn.")


def _against_mistakes(progress: Progress, today: date, so_far: Sequence[Pick], is_a_last_day: bool) -> Iterator[Pick]:
    for mistake, record in progress.commonest_mistakes():
        gap = 1 if record.count >= STUBBORN or is_a_last_day else 2
        rested = len(so_far) >= gap and not any(pick.mistake for pick in so_far[-gap:])
        if rested and is_live(record, today) and today not in record.avoided_on:
            times, name = counted(record.count, "time"), texts.mistake_name(mistake)
            why = f"This is aimed at a mistake that you have made {times}: {name}."
            yield from (Pick(skill, why, mistake, is_revision=True) for skill in skills_against(progress, mistake))


def _candidate(progress: Progress, skill: str, today: date, so_far: Sequence[Pick]) -> _Candidate:
    """Says how urgent the skill is, and why."""
    record, times = progress.skills.get(skill), _times_set(skill, so_far)
    if _awaits_a_try(progress, skill, so_far):
        return _Candidate(_your_turn(skill), _Priority.FOLLOW_UP, (1,))
    if not times and not is_solid(record) and (harder := _needed_for(progress, skill, so_far)):
        why = f"It is part of “{texts.skill(harder).title}”, which gave you trouble."
        return _Candidate(Pick(skill, why, is_revision=True), _Priority.FOLLOW_UP, (0,))
    if due_on := due(progress, skill, today):
        return _tried_candidate(progress, skill, today, due_on, times)

    new = _new(progress, skill)
    if times:  # it was passed over, so it comes last
        return _Candidate(new, _Priority.SPARE, (-9 * times,))
    if _is_starred_for(progress, skill):
        return _Candidate(new, _Priority.STARRED, (1,))
    is_its_turn = (len(so_far) + 1) % _NEW_EVERY == 0
    return _Candidate(new, _Priority.NEW_IN_TURN if is_its_turn else _Priority.NEW, (worth(progress, skill),))


def _tried_candidate(progress: Progress, skill: str, today: date, due_on: date, times: int) -> _Candidate:
    """`times` is how often this sitting has set the skill."""
    record = progress.skills[skill]
    days_away = (today - record.last_day).days
    is_starred = _is_starred_for(progress, skill)
    if due_on <= today and not times:
        why = f"It is due: you last did it {counted(days_away, 'day')} ago." if days_away > 1 else "It is due again."
        pick = Pick(skill, why, is_revision=True)
        if is_starred:
            return _Candidate(pick, _Priority.STARRED, (2,))
        return _Candidate(pick, _Priority.DUE, (worth(progress, skill), (today - due_on).days))
    if record.proved_on and record.could_be_luck and not record.lapsed:
        pick = Pick(skill, "One right answer here could be luck, so it takes a few more.")
        if is_starred:
            return _Candidate(pick, _Priority.STARRED, (0, -times))
        return _Candidate(pick, _Priority.NEW, (worth(progress, skill) - 0.5, -times))
    ready = is_ready(record, today)
    if is_starred and is_solid(record) and not ready and days_away and not times:
        pick = Pick(skill, f"It was set in {texts.skill(skill).paper}, and you are nearly ready.")
        return _Candidate(pick, _Priority.STARRED, (0.5,))
    why = "Nothing else is due, and this " + ("keeps it fresh." if ready else "is among your weakest.")
    return _Candidate(Pick(skill, why), _Priority.SPARE, (-times, not ready, -(record.standing or 0), days_away))


def _is_starred_for(progress: Progress, skill: str) -> bool:
    return bool(texts.skill(skill).paper) and studies_for_gate(progress)


def _needed_for(progress: Progress, skill: str, so_far: Sequence[Pick]) -> str | None:
    """Returns a harder skill that includes this one and has just gone badly, if there is one."""
    for pick in so_far:
        record = progress.skills.get(pick.skill)
        if skill in texts.skill(pick.skill).includes and record and record.lapsed and (record.standing or 0) < SHAKY:
            return pick.skill
    return None
