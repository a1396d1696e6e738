"""`nn-tutor host report`: the class's table, for a person, a spreadsheet or a script."""

import csv
import io
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tutor import texts
from tutor.commands import spreadsheet
from tutor.commands.output import print_exactly, print_json, print_lines
from tutor.errors import printable
from tutor.store.folder import Store
from tutor.store.rating import is_ready
from tutor.words import counted

_MISTAKES_SHOWN = 10


class Row(NamedTuple):
    """One learner. The fields are the CSV's columns and the JSON's keys."""

    learner: str
    problems: int
    skills: int
    ready: int
    standing: float | None
    last_day: str | None
    notice: str


class Mistake(NamedTuple):
    id: str
    name: str
    times: int
    learners: int


def print_report(learners: Path, *, as_csv: bool, as_json: bool) -> None:
    read = [_read_learner(folder) for folder in _folders(learners)]
    rows = [row for row, _ in read]
    mistakes = _commonest([counts for _, counts in read])
    if as_csv:
        print_exactly(_as_csv(rows))
    elif as_json:
        print_json({"learners": [row._asdict() for row in rows], "mistakes": [each._asdict() for each in mistakes]})
    else:
        print_lines(_as_text(rows, mistakes))


def _folders(learners: Path) -> list[Path]:
    try:
        visible = [path for path in learners.iterdir() if not path.name.startswith(".")]
    except FileNotFoundError:
        return []
    # What can't be examined may be a learner's folder, so only known files are left out. Path.is_file would raise.
    return sorted(path for path in visible if not os.path.isfile(path))  # noqa: PTH113


def _read_learner(folder: Path) -> tuple[Row, dict[str, int]]:
    """Returns the learner's row, and how often they have made each mistake. Nothing else here reads the store."""
    store = Store(folder)
    progress, today = store.progress(), store.today
    records = progress.skills.values()
    standings = [record.standing for record in records if record.standing is not None]
    days = [day for day in progress.days if day <= today]  # a later day comes from a clock that was wrong
    row = Row(
        learner=folder.name,
        problems=progress.tally(progress.skills).problems,
        skills=len(standings),
        ready=sum(is_ready(record, today) for record in records),
        standing=round(sum(standings) / len(standings), 4) if standings else None,
        last_day=max(days).isoformat() if days else None,
        notice=store.notice,
    )
    return row, {mistake: record.count for mistake, record in progress.mistakes.items()}


def _commonest(counts_by_learner: list[dict[str, int]]) -> list[Mistake]:
    """Returns every mistake, beginning with the one that most learners have made."""
    times, learners = Counter[str](), Counter[str]()
    for counts in counts_by_learner:
        times.update(counts)
        learners.update(counts.keys())
    mistakes = [Mistake(id, texts.mistake_name(id), times[id], learners[id]) for id in times]
    return sorted(mistakes, key=lambda each: (-each.learners, -each.times))


def _as_csv(rows: list[Row]) -> str:
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerow(Row._fields)
    writer.writerows(row._replace(learner=spreadsheet.as_text(printable(row.learner))) for row in rows)
    return table.getvalue().removesuffix("\n")


def _as_text(rows: list[Row], mistakes: list[Mistake]) -> Iterator[str]:
    if not rows:
        yield "There are no learners yet. Add one with: nn-tutor host add NAME KEY.pub"
        return
    width = max(len("Learner"), *(len(row.learner) for row in rows))
    yield f"{'Learner':{width}}  Problems  Skills  Ready  Standing  Last day"
    for row in rows:
        counts = f"{row.problems:8}  {row.skills:6}  {row.ready:5}"
        standing = "" if row.standing is None else f"{row.standing:.0%}"
        yield f"{printable(row.learner):{width}}  {counts}  {standing:>8}  {row.last_day or ''}  {row.notice}".rstrip()
    if mistakes:
        yield "\nCommonest mistakes"
    for mistake in mistakes[:_MISTAKES_SHOWN]:
        yield f"{mistake.times:5} × {mistake.name} ({counted(mistake.learners, 'learner')})"
