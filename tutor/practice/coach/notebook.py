"""What the notebook says about the learner's mistakes, on the screen and on paper."""

from contextlib import suppress
from datetime import date

from tutor import texts
from tutor.practice.problem import draw, restore, topic_of, trail
from tutor.practice.session import UNUSABLE
from tutor.store.drills import SavedDrill
from tutor.store.rating import days_to_clear, is_live
from tutor.store.records import MistakeRecord, Progress
from tutor.topics import TOPICS
from tutor.words import counted, short_date


def entries(progress: Progress, today: date) -> list[tuple[str, MistakeRecord]]:
    """The commonest come first, but all that are still to be fixed come before any that is fixed."""
    return sorted(progress.commonest_mistakes(), key=lambda pair: not is_live(pair[1], today))


def where_made(made: MistakeRecord) -> str:
    return " › ".join(trail(made.skill, texts.skill(made.skill).title)) if topic_of(made.skill) else "your own problem"


def topic_made_in(progress: Progress, mistake: str) -> str:
    """The topic where it was last made. A problem of the learner's own has one only while its drill is kept."""
    if topic := topic_of(progress.mistakes[mistake].skill):
        return topic
    drill, _ = _last_miss(progress, mistake)
    return drill.posed.source if drill and drill.posed.source in TOPICS else ""


def idea_made_at(progress: Progress, mistake: str) -> str:
    """The `idea` of the step where it was last made. If that is not known, it is that of the skill's final answer."""
    drill, step = _last_miss(progress, mistake)
    if drill:
        with suppress(*UNUSABLE):
            problem = restore(drill.posed.skill, drill.posed.title, drill.posed.givens)
            return problem.having([step]).sheet.find(step).idea
    skill = progress.mistakes[mistake].skill
    return draw(skill, seed=1).sheet.ask[-1].idea if topic_of(skill) else ""


def _last_miss(progress: Progress, mistake: str) -> tuple[SavedDrill | None, str]:
    """The drill in which it was last made, and the step's id. A paper has no drill, and old drills are not kept."""
    made = progress.mistakes[mistake]
    for drill in reversed([*progress.ended.values(), *progress.unfinished.values()]):
        if drill.posed.skill == made.skill and drill.day >= made.last_day:
            for step, attempt in reversed(drill.work.attempts.items()):
                if mistake in attempt.misses:
                    return drill, step
    return None, ""


def facts_about(id: str, made: MistakeRecord, today: date) -> dict[str, str]:
    """The entry of one mistake, with a short heading for each sentence."""
    said, cure = made.latest, ""
    if text := texts.mistakes().get(id):  # what the learner was told ends with the cure for that case
        cure = next((each for each in text.cures.values() if each in said), text.cure)
        said = said.partition(cure)[0]
    facts = {
        "Made": f"{counted(made.count, 'time')}, last on {short_date(made.last_day)} in {where_made(made)}",
        "Latest": said,
        "Cure": cure,
    }
    if days := days_to_clear(made, today):
        return facts | {"To fix": f"Get it right with no help on {counted(days, 'more day')}."}
    return facts | {"Fixed": "You have since got it right with no help on two days."}
