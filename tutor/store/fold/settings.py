"""What the learner's own changes do: settings, typed fields, own problems, and the reset of a skill."""

from collections.abc import Callable
from typing import TypeVar

from tutor.store.events import (
    AsciiChosen,
    BeyondGateChosen,
    ExamDaySet,
    GoalChosen,
    MinutesChosen,
    Shelved,
    ThemeChosen,
    Typed,
)
from tutor.store.files import digest
from tutor.store.records import Progress

T = TypeVar("T")


def choose_theme(progress: Progress, event: ThemeChosen) -> None:
    progress.theme = event.theme


def choose_ascii(progress: Progress, event: AsciiChosen) -> None:
    progress.ascii = event.ascii


def set_exam_day(progress: Progress, event: ExamDaySet) -> None:
    progress.exam_day = event.exam_day


def choose_goal(progress: Progress, event: GoalChosen) -> None:
    progress.goal = event.goal


def choose_minutes(progress: Progress, event: MinutesChosen) -> None:
    progress.daily_minutes = event.minutes


def choose_beyond_gate(progress: Progress, event: BeyondGateChosen) -> None:
    progress.beyond_gate = event.wanted


def type_in(progress: Progress, event: Typed) -> None:
    fields = progress.typed.pop(event.page, {}) | event.fields
    if filled := {name: text for name, text in fields.items() if text}:
        progress.typed[event.page] = filled


def shelve(progress: Progress, event: Shelved) -> None:
    if event.kept:
        progress.retired.discard(digest(event.text))
    else:
        progress.retired.add(digest(event.text))


def reset_skill(progress: Progress, skill: str, spared: Progress) -> None:
    """All that concerns the skill is replaced by what `spared` has of it, which is usually nothing."""

    def replaced(now: dict[str, T], instead: dict[str, T], is_of_it: Callable[[str, T], bool]) -> dict[str, T]:
        others = {key: each for key, each in now.items() if not is_of_it(key, each)}
        return {key: each for key, each in instead.items() if is_of_it(key, each)} | others

    def is_its_statement(tag: str) -> bool:
        return tag.startswith(f"{skill}.")  # as `Posed.statements` writes it

    progress.skills = replaced(progress.skills, spared.skills, lambda id, _: id == skill)
    progress.mistakes = replaced(progress.mistakes, spared.mistakes, lambda _, made: made.skill == skill)
    progress.unfinished = replaced(progress.unfinished, spared.unfinished, lambda _, run: run.posed.skill == skill)
    progress.ended = replaced(progress.ended, {}, lambda _, run: run.posed.skill == skill)
    progress.placed = replaced(progress.placed, spared.placed, lambda _, proof: proof == skill)
    progress.shown = replaced(progress.shown, spared.shown, lambda tag, _: is_its_statement(tag))
    progress.cures_shown &= progress.mistakes.keys()
    progress.missed -= {tag for tag in progress.missed - spared.missed if is_its_statement(tag)}
