"""Turns a format 1 folder into events. Nothing else knows that format.

Each event's id depends only on the file that it came from. So if a kill comes after the events are appended and before
the files are moved away, doing it all again counts nothing twice.
"""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, json

from tutor.errors import InputError, printable
from tutor.store import files
from tutor.store.days import day_of
from tutor.store.drills import Level, Posed, Work
from tutor.store.events import VERSION, Balance, Began, Event, PaperSet, Typed
from tutor.store.papers import Paper
from tutor.store.records import MistakeRecord, PaperRecord, Progress, ReviewRecord, SkillRecord, Tally
from tutor.store.shelf import fingerprint
from tutor.words import listed_briefly

T = TypeVar("T")

_KEPT_IN = "format-1"
_PROGRESS = "progress.json"  # the snapshot of later formats has the same name
_LONG_AGO = 1  # a stamp


class Migration(NamedTuple):
    events: list[Event]
    notice: str


def is_old(progress_file: bytes) -> bool:
    return progress_file.startswith(b'{"version":1,') or (
        not progress_file.startswith(b'{"version":%d,' % VERSION) and files.version_of(progress_file) == 1
    )


def read(folder: Path) -> Migration | None:
    """Returns the events that the old files stand for, or None if there is nothing to migrate."""
    if not (names := _old_names(folder)):
        return None
    reader = _Reader(folder, names)
    events = [
        *reader.progress(),
        *reader.each("drills/*.json", _Drill, _began),
        *reader.each("papers/*.json", Paper, _paper_set),
        *reader.each("exam.json", Paper, _paper_set),
        *reader.each("typed/*.json", _Typed, _typed),
    ]
    notice = f"Damaged, and set aside in {_KEPT_IN}: {listed_briefly(reader.damaged, 2)}." if reader.damaged else ""
    return Migration(events, f"{notice} A good copy was used." if reader.used_a_copy and notice else notice)


def move_away(folder: Path) -> None:
    """Once their events are in the journal, the old files are kept only as a backup."""
    files.make_folder(folder / _KEPT_IN)
    for name in _old_names(folder):
        places = (folder / _KEPT_IN / (f"{name}.{number}" if number else name) for number in count())
        (folder / name).rename(next(place for place in places if not place.exists()))


def _old_names(folder: Path) -> list[str]:
    """Returns the names of the old files, in the order in which to move them away.

    After a kill, the files that are left must never give another balance than the first.
    """
    present: list[str] = []
    with suppress(FileNotFoundError):
        present = os.listdir(folder)  # noqa: PTH208 (names are wanted, and this runs at every start)
    progress = files.read(folder / _PROGRESS) or b""
    is_readable = is_old(progress) and _decode(progress, _Progress) is not None
    # A damaged file goes before its copy, and a good one after it, so that the one that was read is the last to go.
    of_progress = ["progress.copy", _PROGRESS] if is_readable else [_PROGRESS, "progress.copy"]
    if not is_old(progress):
        of_progress.remove(_PROGRESS)
    names = ["drills", "papers", "typed", "exam.json", "earlier-days.copy", "earlier-days.json", *of_progress]
    return [name for name in names if name in present]


class _Review(Struct):
    day: date
    rounds: int = 0
    problems: int = 0
    seconds: float = 0


class _Progress(Struct):
    version: int
    skills: dict[str, SkillRecord] = {}
    mistakes: dict[str, MistakeRecord] = {}
    days: dict[date, Tally] = {}
    missed: set[str] = set()
    papers: dict[str, PaperRecord] = {}
    exam_day: date | None = None
    opening_level: Level = "example"
    theme: str = ""
    review: _Review | None = None


class _EarlierDays(Struct):
    days: dict[date, Tally]


class _Drill(Struct):
    skill: str
    givens: dict[str, Any]
    work: Work
    saved_at: datetime
    title: str = ""
    seed: int | None = None
    source: str = ""
    seconds: float = 0


class _Typed(Struct):
    fields: dict[str, str]


class _Reader:
    def __init__(self, folder: Path, names: list[str]) -> None:
        self._folder, self._names = folder, names
        self.damaged: list[str] = []
        self.used_a_copy = False

    def progress(self) -> Iterable[Event]:
        recent_days = set[date]()
        if found := self._file_or_its_copy("progress", _Progress):
            old, by = found
            recent_days = set(old.days)
            yield _balance(_upgraded(old), by)
        if archive := self._file_or_its_copy("earlier-days", _EarlierDays):
            earlier, by = archive
            days = {day: tally for day, tally in earlier.days.items() if day not in recent_days}
            yield Balance(Progress(days=days), stamp=_LONG_AGO, by=by)

    def each(self, pattern: str, shape: type[T], make: Callable[[T, Path], Event]) -> Iterable[Event]:
        for path in sorted(self._folder.glob(pattern)):
            if found := self._file(path, shape):
                event = make(found[0], path)
                event.by = files.digest(path.stem + found[1])
                yield event

    def _file_or_its_copy(self, stem: str, shape: type[T]) -> tuple[T, str] | None:
        for name in (f"{stem}.json", f"{stem}.copy"):
            if name in self._names and (found := self._file(self._folder / name, shape)):
                self.used_a_copy |= name.endswith(".copy")
                return found
        return None

    def _file(self, path: Path, shape: type[T]) -> tuple[T, str] | None:
        """Returns the file's record and a digest of its bytes, or None if it is missing or damaged."""
        if (data := files.read(path)) is None:  # another terminal has just moved it
            return None
        if (record := _decode(data, shape)) is None:
            self.damaged.append(printable(path.relative_to(self._folder).as_posix()))
            return None
        return record, files.digest(data)


def _decode(data: bytes, shape: type[T]) -> T | None:
    with suppress(*files.UNDECODABLE):
        return json.decode(data, type=shape)
    return None


def _upgraded(old: _Progress) -> Progress:
    progress = Progress(skills=old.skills, mistakes=old.mistakes, days=old.days, missed=old.missed, papers=old.papers)
    progress.opening_level, progress.exam_day, progress.theme = old.opening_level, old.exam_day, old.theme
    if review := old.review:
        progress.reviews[review.day] = ReviewRecord(review.rounds, problems=review.problems, seconds=review.seconds)
    for id, record in progress.skills.items():
        if record.standing is not None:
            tally = progress.tally([id])
            record.scored = max(tally.problems + tally.questions, 1)
    return progress


def _balance(progress: Progress, by: str) -> Balance:
    """It is stamped before its last day began, in any time zone, so that what is done next comes after it."""
    day = max(progress.days, default=date.min)
    days_since_1970 = (day - date(1970, 1, 1)).days
    return Balance(progress, stamp=max((days_since_1970 - 1) * 86_400_000, _LONG_AGO), by=by, day=day)


def _stamp(time: datetime) -> int:
    return max(round(time.timestamp() * 1000), _LONG_AGO)


def _began(old: _Drill, path: Path) -> Began:
    posed = Posed(printable(path.stem), old.skill, old.givens, old.title, old.seed, old.source)
    run = files.digest(f"{path.stem} {old.saved_at}")
    return Began(run, posed, old.work, max(old.seconds, 0), stamp=_stamp(old.saved_at), day=day_of(old.saved_at))


def _paper_set(paper: Paper, _: Path) -> PaperSet:
    paper.last_key = paper.elapsed
    stamp = _stamp(paper.set_at) + round(paper.elapsed * 1000)  # of two copies of a paper, the further one is later
    return PaperSet(paper, stamp=stamp, day=day_of(paper.set_at))


def _typed(old: _Typed, path: Path) -> Typed:
    """A page is now named after its problem too, since two machines may each have a file of the same name."""
    from tutor.problems.files import read_file

    page, about = printable(path.stem), "format-1"
    if page.startswith("own-"):
        with suppress(InputError):
            about = fingerprint(read_file(path.parents[1] / "problems" / f"{path.stem.removeprefix('own-')}.toml"))
    elif page.startswith("new-"):
        about = files.digest(str(old.fields))
    return Typed(f"{page}@{about}", old.fields, stamp=_LONG_AGO)
