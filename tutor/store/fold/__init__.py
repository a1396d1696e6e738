"""Adds events up to progress. It reads no clock and no file, so the same events always give the same progress."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

from tutor.store import events as kinds
from tutor.store.events import AllReset, Balance, Event, SkillReset
from tutor.store.fold import balances, drills, lessons, papers, placement, reviews, settings
from tutor.store.journal import decode, encode
from tutor.store.records import Progress

event_id = attrgetter("stamp", "by")

_Rules = dict[type[Event], Callable[[Progress, Any], None]]
_KEPT_BY_A_RESET: _Rules = {
    kinds.Typed: settings.type_in,
    kinds.Shelved: settings.shelve,
    kinds.ThemeChosen: settings.choose_theme,
    kinds.AsciiChosen: settings.choose_ascii,
    kinds.ExamDaySet: settings.set_exam_day,
    kinds.GoalChosen: settings.choose_goal,
    kinds.MinutesChosen: settings.choose_minutes,
    kinds.BeyondGateChosen: settings.choose_beyond_gate,
    kinds.Balance: balances.add_settings,
}
_RULES: _Rules = _KEPT_BY_A_RESET | {
    kinds.Began: drills.begin,
    kinds.Moved: drills.move,
    kinds.Ended: drills.end,
    kinds.RoundEnded: reviews.end_round,
    kinds.LessonLeft: reviews.leave_lesson,
    kinds.TimeRead: drills.add_reading_time,
    kinds.PageTurned: lessons.turn_page,
    kinds.PaperSet: papers.hold,
    kinds.PaperMoved: papers.move,
    kinds.PaperSubmitted: papers.submit,
    kinds.PaperAbandoned: papers.abandon,
    kinds.Welcomed: placement.welcome,
    kinds.PlacementBegan: placement.begin,
    kinds.PlacementAnswered: placement.answer,
    kinds.PlacementEnded: placement.end,
    kinds.PlacementForgotten: placement.forget,
    kinds.Balance: balances.add,
}
# A reset leaves out the events that it forgets, and a balance leaves out those that it stands in for.
_CHANGE_THE_PAST = (AllReset, SkillReset, Balance)


def rebuild(events: Iterable[Event], track: Callable[[list[Event]], Iterable[Event]] = iter) -> Progress:
    """Returns the progress from all the events, which may be in any order and may repeat.

    The sorted events pass through `track`, which can show how far the work has got.
    """
    ordered = sorted(events, key=event_id)
    about_the_past = [event for event in ordered if type(event) in _CHANGE_THE_PAST]
    forgotten = _latest(event.seen for event in about_the_past if isinstance(event, AllReset))
    in_balances = _latest(event.progress.seen for event in about_the_past if isinstance(event, Balance))
    left_out = _latest([forgotten, in_balances])
    counted = (event for event in ordered if event.stamp > left_out.get(event.by, 0))
    resets = [event for event in about_the_past if isinstance(event, SkillReset)]
    spared = _spared(resets, list(counted) if resets else [])

    def reset_skill(progress: Progress, reset: SkillReset) -> None:
        settings.reset_skill(progress, reset.skill, spared[event_id(reset)])

    progress = Progress(seen=in_balances)
    _apply(progress, track(ordered), forgotten, _RULES | {SkillReset: reset_skill})
    return progress


def advance(progress: Progress, events: Iterable[Event]) -> bool:
    """Add newer events to progress. Returns False, with nothing changed, where only a rebuild can place them."""
    ordered = sorted(events, key=event_id)
    if any(event.stamp <= progress.last_stamp or type(event) in _CHANGE_THE_PAST for event in ordered):
        return False
    _apply(progress, ordered, {}, _RULES)
    return True


def _apply(progress: Progress, events: Iterable[Event], forgotten: dict[str, int], usual_rules: _Rules) -> None:
    seen = progress.seen
    for event in events:
        stamp, by = event.stamp, event.by
        if stamp <= seen.get(by, 0):  # a repeat, or one that a balance stands in for
            continue
        seen[by], progress.last_stamp, progress.skew = stamp, stamp, event.skew
        rules = _KEPT_BY_A_RESET if stamp <= forgotten.get(by, 0) else usual_rules
        if rule := rules.get(type(event)):
            rule(progress, event)


def _spared(resets: list[SkillReset], events: list[Event]) -> dict[object, Progress]:
    """Returns, by the id of each reset of a skill, the progress from earlier events that its machine had not seen."""
    spared: dict[object, Progress] = {}
    for reset in resets:
        unseen = [event for event in events if reset.seen.get(event.by, 0) < event.stamp < reset.stamp]
        spared[event_id(reset)] = rebuild(decode(encode(unseen)))  # progress keeps parts of events, so it gets copies
    return spared


def _latest(views: Iterable[dict[str, int]]) -> dict[str, int]:
    """Returns each terminal's latest stamp in any of the views."""
    latest: dict[str, int] = {}
    for view in views:
        latest |= {by: stamp for by, stamp in view.items() if stamp > latest.get(by, 0)}
    return latest
