"""What the coach makes of a problem: its score, and the skill's next level. Also, when a skill is due."""

from datetime import date, timedelta
from typing import TYPE_CHECKING

from tutor import texts
from tutor.practice.levels import LEVELS, level_after
from tutor.practice.problem import Problem, topic_of
from tutor.practice.skills import is_concept_skill
from tutor.store.days import is_in_the_future
from tutor.store.drills import WORKED, Level, Work
from tutor.store.events import Outcome
from tutor.store.rating import SHAKY, is_live
from tutor.store.records import Progress
from tutor.topics import is_skill, skill_ids

if TYPE_CHECKING:
    from tutor.practice.drill import Drill

_HELPED, _BEST_WITH_A_MISS = 0.5, 0.4  # scores
_LOST = 0.35  # the share of its steps below which a problem is better watched
_LAST_WEEK = 6  # days before the exam, over which every skill is seen again


def due(progress: Progress, skill: str, today: date) -> date | None:
    """Returns the day on which the skill should be practised again, or None if it has not been tried."""
    record = progress.skills.get(skill)
    if not (record and record.due):
        return None
    if is_in_the_future(record.last_day, today) or is_in_the_future(record.rated_on or record.due, today):
        return today  # the clock was wrong, so there is no knowing when it was done
    if progress.exam_day and today <= progress.exam_day:
        last_look = progress.exam_day - timedelta(1 + skill_ids().index(skill) % _LAST_WEEK)
        if record.last_day < progress.exam_day - timedelta(_LAST_WEEK):
            return min(record.due, last_look)
    return record.due


def level_for(progress: Progress, problem: Problem, untried: Level = "steps") -> Level:
    if len(problem.sheet.asked) == 1:
        return "answer"  # there are no steps to leave out
    record = progress.skills.get(problem.skill)
    return record.level if record and record.due else untried


def level_in_a_review(progress: Progress, problem: Problem) -> Level:
    """A new kind of problem is first shown worked, unless the learner has shown that they need no example."""
    skill, record = problem.skill, progress.skills.get(problem.skill)
    has_met_it = record and record.due and (record.proved_on or record.by_level.keys() - {"exam"})
    if has_met_it or is_concept_skill(skill):
        return level_for(progress, problem)
    topic = topic_of(skill) or ""
    proved_the_last_new_skill = progress.opening_level == "answer"
    if proof := progress.placed.get(topic):
        is_proved = skill == proof or (is_skill(proof) and skill in texts.skill(proof).includes)
        return level_for(progress, problem, untried="answer" if is_proved or proved_the_last_new_skill else "steps")
    has_proved_another = any(progress.skills[each].proved_on for each in skill_ids(topic) if each in progress.skills)
    return "answer" if proved_the_last_new_skill and has_proved_another else "example"


def seen_lately(progress: Progress, problem: Problem) -> bool:
    return problem.skill in progress.skills and problem.seed in progress.skills[problem.skill].seeds


def score(work: Work) -> float | None:
    """Scores a problem from 0 to 1, or None if nothing was tried. As in an exam, one wrong step costs most of it."""
    tried = [attempt for attempt in work.attempts.values() if attempt.accepted or attempt.misses]
    if not tried:
        return None
    if work.answer_missed:
        return 0
    if any(attempt.misses or attempt.hints == WORKED for attempt in tried):
        return round(_BEST_WITH_A_MISS * sum(attempt.unaided for attempt in tried) / len(tried), 3)
    return 1 if all(attempt.unaided for attempt in tried) else _HELPED


def outcome(progress: Progress, drill: "Drill", today: date, *, skipped: bool = False) -> Outcome:
    """Returns what to record for a problem that is finished, skipped or started again."""
    result = Outcome(finished=drill.step is None, skipped=skipped)
    tally, step_score = drill.tally(), drill.step_score()
    if result.finished and step_score == 1:
        result.avoided = _exposed_mistakes(progress, drill, today)
    if not topic_of(drill.problem.skill):
        return result
    if not (result.finished or tally.misses):
        was_watching = drill.level == "example" or drill.work.watched
        result.score = 0 if skipped and not was_watching else None
    elif step_score is None:  # an example: now for a try
        result.level = "steps"
    elif tally.misses or tally.hints or not drill.work.watched:  # otherwise it shows nothing either way
        result.score = score(drill.work) if result.finished else 0
        result.proved = drill.proved
        result.level = _next_level(drill, step_score)
        record = progress.skills.get(drill.problem.skill)
        if drill.has_steps and (record is None or record.standing is None):
            result.opening_level = _opening_level(drill, step_score)
    return result


def _exposed_mistakes(progress: Progress, drill: "Drill", today: date) -> list[str]:
    """Returns the learner's live mistakes that would have changed the answer.

    An unaided success counts against them.
    """
    from tutor.engine.suspects import exposes

    live = (id for id, made in progress.mistakes.items() if is_live(made, today) and today not in made.avoided_on)
    return [id for id in live if exposes(drill.sheet, id)]


def _opening_level(drill: "Drill", step_score: float) -> Level:
    """Returns the level for the next new skill, from how the first try at this one went."""
    if drill.proved:
        return "answer"
    return "steps" if step_score >= SHAKY else "example"


def _next_level(drill: "Drill", step_score: float) -> Level:
    if drill.work.answer_missed:
        return "layers"
    level = drill.work.opened_from or drill.level
    if level == "example":  # something was tried, so it was not only watched
        level = "steps"
    if step_score == 1:
        return level if level == "answer" else level_after(level)
    tally = drill.tally()
    went_badly = step_score < (_LOST if level == "steps" else SHAKY)
    if went_badly and tally.misses + tally.shown > 0:
        return LEVELS[LEVELS.index(level) - 1]
    return level
