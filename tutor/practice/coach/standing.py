"""How each skill stands, at what level it is drilled, and when it comes due."""

from datetime import date, timedelta

from tutor import texts
from tutor.engine.suspects import exposes
from tutor.engine.worksheet import Worksheet
from tutor.practice.drill import Drill
from tutor.practice.levels import LEVELS
from tutor.practice.problem import Problem, topic_of
from tutor.store.records import Level, MistakeRecord, Progress, SkillRecord
from tutor.topics import skill_ids

LADDER = (1, 3, 7, 14)  # days
SOLID, SHAKY, LOST = 0.8, 0.6, 0.35
DAYS_TO_PROVE = 2  # a skill, or that a mistake is cured

_UNKNOWN = 0.5
_WEIGHT, _GUESSABLE_WEIGHT = 0.4, 0.2  # of the latest problem, in the moving average
_SEEDS_KEPT = 8
_LAST_WEEK = 6  # days before the exam, over which every skill is seen again


def is_solid(record: SkillRecord | None) -> bool:
    return record is not None and (record.standing or 0) >= SOLID


def is_ready(record: SkillRecord | None) -> bool:
    return record is not None and is_solid(record) and len(record.proved_on) >= DAYS_TO_PROVE


def is_live(record: MistakeRecord) -> bool:
    return len(record.avoided_on) < DAYS_TO_PROVE


def due(progress: Progress, skill: str, today: date) -> date | None:
    """None for a skill that has not been tried."""
    record = progress.skills.get(skill)
    if not (record and record.due):
        return None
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


def seen_lately(progress: Progress, problem: Problem) -> bool:
    return problem.skill in progress.skills and problem.seed in progress.skills[problem.skill].seeds


def settle(progress: Progress, drill: Drill, today: date) -> Level | None:
    """Take in a problem that is over. Gives the skill's new level, if that is not the one it was played at."""
    skill, score = drill.problem.skill, drill.score()
    if score == 1:
        avoided(progress, drill.sheet, today)
    if not topic_of(skill):
        return None
    record = progress.skills.setdefault(skill, SkillRecord(today))
    if drill.problem.seed is not None:
        record.seeds = [*record.seeds, drill.problem.seed][-_SEEDS_KEPT:]
    if score is None:  # an example: now for a try
        record.level, record.due = "steps", record.due or today
    elif drill.work.watched and not (drill.tally().misses or drill.tally().hints):  # shows nothing either way
        record.due = record.due or today
        return None
    else:
        if record.standing is None and drill.has_steps:
            progress.opening_level = "answer" if drill.proved else "steps" if score >= SHAKY else "example"
        rate(progress, skill, score, today, proved=drill.proved)
        record.level = _next_level(drill, score)
    return record.level if record.level != drill.level and drill.has_steps else None


def _next_level(drill: Drill, score: float) -> Level:
    if drill.work.answer_missed:
        return "layers"
    at = max(LEVELS.index(drill.work.opened_from or drill.level), 1)
    down = score < (LOST if LEVELS[at] == "steps" else SHAKY) and drill.tally().misses + drill.tally().shown > 0
    return LEVELS[min(at + (score == 1) - down, len(LEVELS) - 1)]


def rate(progress: Progress, skill: str, score: float, today: date, *, proved: bool) -> None:
    """`proved` is for an unaided final answer, at the answer level or in an exam."""
    text = texts.skill(skill)
    record = progress.skills.setdefault(skill, SkillRecord(today))
    before = _UNKNOWN if record.standing is None else record.standing
    record.standing = round(before + (score - before) * (_GUESSABLE_WEIGHT if text.guessable else _WEIGHT), 3)
    record.last_day, record.lapsed = today, record.lapsed or score < SHAKY
    if proved:
        record.level = "answer"
        record.proved_on = sorted({*record.proved_on, today})[-DAYS_TO_PROVE:]
    if score < SHAKY:
        record.rung = 0
    elif is_ready(record) and not record.lapsed:  # it was known all along
        record.rung = len(LADDER) - 1
    elif score == 1 and record.rated_on and record.rated_on < today and record.due and record.due <= today:
        record.rung = min(record.rung + 1, len(LADDER) - 1)
    record.rated_on = today
    record.due = today + timedelta(LADDER[record.rung])
    for easier in text.includes if proved else ():
        rate(progress, easier, 1, today, proved=True)


def avoided(progress: Progress, sheet: Worksheet, today: date) -> None:
    """An unaided success counts against each live mistake that would have changed its answer."""
    for mistake, record in progress.mistakes.items():
        if is_live(record) and today not in record.avoided_on and exposes(sheet, mistake):
            record.avoided_on = [*record.avoided_on, today]
