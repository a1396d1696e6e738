"""What the notebook says about the learner's mistakes, on the screen and on paper."""

from datetime import date

from tutor import texts
from tutor.practice.problem import topic_of, trail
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
    drill = drill_made_in(progress, mistake)
    return drill.posed.source if drill and drill.posed.source in TOPICS else ""


def drill_made_in(progress: Progress, mistake: str) -> SavedDrill | None:
    """The drill in which it was last made. A paper has no drill, and old drills are not kept."""
    made = progress.mistakes[mistake]
    for drill in reversed([*progress.ended.values(), *progress.unfinished.values()]):
        has_it = any(mistake in attempt.misses for attempt in drill.work.attempts.values())
        if has_it and drill.posed.skill == made.skill and drill.day >= made.last_day:
            return drill
    return None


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
