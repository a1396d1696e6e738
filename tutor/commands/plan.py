"""`nn-tutor plan`: what the plan's screen shows."""

import textwrap
from argparse import Namespace
from collections.abc import Iterator, Sequence

from tutor.commands.data import open_readable_store
from tutor.commands.output import WIDTH, print_json, print_lines, wrapped
from tutor.practice.coach.report import countdown
from tutor.practice.plan import words
from tutor.practice.plan.forecast import Day, Forecast
from tutor.practice.plan.planner import Status, StudyPlan

_ON_TRACK = {Status.ON_TRACK: True, Status.SHORT_OF_TIME: False}  # any other status is neither


def run(args: Namespace) -> int:
    store = open_readable_store()
    forecast = Forecast(StudyPlan(store.progress(), store.today))
    if args.json:
        print_json(_as_data(forecast))
    else:
        print_lines(_as_text(forecast))
    return 0


def _as_data(forecast: Forecast) -> dict[str, object]:
    plan, table = forecast.plan, forecast.plan.timetable
    return {
        "status": plan.status,
        "on_track": _ON_TRACK.get(plan.status),
        "summary": f"{words.HEADLINES[plan.status]}. {words.verdict(forecast)}",
        "today": str(plan.today),
        "exam_day": plan.progress.exam_day and str(plan.progress.exam_day),
        "days_left": table.days_left if table.exam_day else None,
        "minutes_a_day": plan.minutes,
        "minutes_needed": plan.minutes_needed() if plan.status is Status.SHORT_OF_TIME else None,
        "pace": {
            name: value if isinstance(value, bool) else round(value, 2) for name, value in plan.pace._asdict().items()
        },
        "targets": plan.targets,
        "targets_ready": [skill for skill in plan.targets if skill in plan.work.ready],
        "week": [_day_as_data(day) for day in forecast.week_from(plan.today)],
        "mocks": [{"day": str(day), "title": mock.title, "minutes": mock.minutes} for day, mock in plan.mocks.items()],
        "left_out": plan.left_out,
        "notes": [text for _, text in words.notes(plan)],
    }


def _day_as_data(day: Day) -> dict[str, object]:
    return {
        "day": str(day.date),
        "kind": day.kind,
        "lessons": day.lessons,
        "new_skills": day.new_skills,
        "mock": day.mock and day.mock.title,
        "mistakes": day.has_mistakes,
        "formulas": day.has_formulas,
    }


def _as_text(forecast: Forecast) -> Iterator[str]:
    plan = forecast.plan
    ready = f"{words.targets_ready(plan)} of {len(plan.targets)} {words.targets_name(plan)} exam-ready"
    days_left = countdown(plan.progress, plan.today) if plan.timetable.days_left else []
    yield " · ".join([words.HEADLINES[plan.status], *days_left, ready])
    yield wrapped(words.verdict(forecast))
    if star := words.what_a_star_means(plan):
        yield star
    week = [
        ("Today" if day.date == plan.today else f"{day.date:%a} {words.dated(day.date, plan.today)}", words.about(day))
        for day in forecast.week_from(plan.today)
    ]
    yield from _section("This week", week)
    yield from _section("Left out, for lack of time", words.left_out(plan))
    yield from _section("Notes", words.notes(plan))
    yield "\nTo change the date or the minutes, run nn-tutor and press t."


def _section(title: str, rows: Sequence[tuple[str, str]]) -> Iterator[str]:
    if rows:
        yield f"\n{title}"
        column = max(len(name) for name, _ in rows) + 2
        for name, text in rows:
            yield textwrap.fill(text, WIDTH, initial_indent=f"  {name:{column}}", subsequent_indent=" " * (column + 2))
