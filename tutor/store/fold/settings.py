"""What the learner's own changes do: settings, typed fields, own problems, and the reset of a skill."""

from tutor.store.events import AsciiChosen, ExamDaySet, Shelved, SkillReset, ThemeChosen, Typed
from tutor.store.files import digest
from tutor.store.records import Progress


def choose_theme(progress: Progress, event: ThemeChosen) -> None:
    progress.theme = event.theme


def choose_ascii(progress: Progress, event: AsciiChosen) -> None:
    progress.ascii = event.ascii


def set_exam_day(progress: Progress, event: ExamDaySet) -> None:
    progress.exam_day = event.exam_day


def type_in(progress: Progress, event: Typed) -> None:
    fields = progress.typed.pop(event.page, {}) | event.fields
    if filled := {name: text for name, text in fields.items() if text}:
        progress.typed[event.page] = filled


def shelve(progress: Progress, event: Shelved) -> None:
    if event.kept:
        progress.retired.discard(digest(event.text))
    else:
        progress.retired.add(digest(event.text))


def reset_skill(progress: Progress, event: SkillReset) -> None:
    skill = event.skill
    progress.skills.pop(skill, None)
    progress.mistakes = {id: made for id, made in progress.mistakes.items() if made.skill != skill}
    progress.missed = {tag for tag in progress.missed if not tag.startswith(f"{skill}.")}
    progress.unfinished = {run: drill for run, drill in progress.unfinished.items() if drill.posed.skill != skill}
    progress.ended = {run: drill for run, drill in progress.ended.items() if drill.posed.skill != skill}
