"""The data folder. Every save is lock, re-read, change, atomic replace, so two copies lose nothing."""

import os
import re
from collections.abc import Callable
from datetime import date
from functools import partial
from itertools import count
from pathlib import Path
from typing import TypeVar

from tutor.store import files
from tutor.store.files import DamagedError, StoreError
from tutor.store.papers import Paper
from tutor.store.records import RECENT_DAYS, EarlierDays, Progress, SavedDrill, Tally, Typed, Versioned

T = TypeVar("T", bound=Versioned)

_LOCK_PATIENCE = 3  # seconds


def default_folder() -> Path:
    if home := os.environ.get("NN_TUTOR_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("nn-tutor", appauthor=False)


class Store:
    """Practice goes on whatever is wrong with the folder; `notice` then says what is."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._progress = folder / "progress.json"
        self._drills = folder / "drills"
        self._open_paper, self._papers = folder / "exam.json", folder / "papers"
        self.own_problems = folder / "problems"
        self._archive = folder / "earlier-days.json"
        self._typed = folder / "typed"
        self._trouble = self._set_aside = ""

    @property
    def notice(self) -> str:
        return self._trouble or self._set_aside

    def progress(self) -> Progress:
        return self._try_reading(self._progress, Progress) or Progress()

    def drill(self, key: str) -> SavedDrill | None:
        return self._try_reading(self._drills / f"{key}.json", SavedDrill)

    def open_paper(self) -> Paper | None:
        return self._try_reading(self._open_paper, Paper)

    def paper(self, id: str) -> Paper | None:
        """A finished one."""
        return self._try_reading(self._papers / f"{id}.json", Paper)

    def unfinished(self) -> list[SavedDrill]:
        """Newest first."""
        drills = filter(None, (self.drill(path.stem) for path in self._drills.glob("*.json")))
        return sorted(drills, key=lambda drill: drill.saved_at.timestamp(), reverse=True)

    def save(self, change: Callable[[Progress], None], key: str = "", drill: SavedDrill | None = None) -> None:
        """Change progress and, given a key, save that drill with it or, with None, drop it."""

        def write() -> None:
            self._change_progress(change)
            if key:
                self._change(self._drills / f"{key}.json", SavedDrill, lambda _: drill)

        self._locked(write)

    def change_open_paper(
        self, change: Callable[[Paper | None], Paper | None], count: Callable[[Progress], None] = lambda _: None
    ) -> bool:
        """Whether it was saved. A paper that comes back submitted is filed, and `count` adds it to progress."""

        def file_if_submitted(latest: Paper | None) -> Paper | None:
            if (paper := change(latest)) and paper.submitted:
                files.write(self._papers / f"{paper.id}.json", paper)
                self._change_progress(count)
                return None
            return paper

        return self._locked(lambda: self._change(self._open_paper, Paper, file_if_submitted))

    def earlier_days(self) -> dict[date, Tally]:
        return (self._try_reading(self._archive, EarlierDays) or EarlierDays()).days

    def save_problem(self, text: str, title: str, path: Path | None = None) -> Path | None:
        """Over `path`, or else as a new file named after the title. None if it could not be saved."""
        stem = re.sub(r"\W+", "-", title.lower()).strip("-")[:40] or "problem"
        names = (self.own_problems / (f"{stem}-{number}.toml" if number > 1 else f"{stem}.toml") for number in count(1))

        def write() -> None:
            nonlocal path
            path = path or next(name for name in names if not name.exists())
            files.write_bytes(path, text.encode())

        saved = self._locked(write)
        return path if saved else None

    def delete_problem(self, path: Path) -> None:
        self._locked(partial(path.unlink, missing_ok=True))

    def typed(self, page: str) -> dict[str, str]:
        return (self._try_reading(self._typed / f"{page}.json", Typed) or Typed()).fields

    def keep_typed(self, page: str, fields: dict[str, str]) -> None:
        record = Typed(fields) if any(fields.values()) else None
        self._locked(lambda: self._change(self._typed / f"{page}.json", Typed, lambda _: record))

    def reset(self, skill: str | None) -> None:
        """Forget one skill or, with None, all but the learner's settings and own problems."""

        def write() -> None:
            old = self._read_before_writing(self._progress, Progress) or Progress()
            if skill:
                old.forget(skill)
            files.write(self._progress, old if skill else Progress(exam_day=old.exam_day, theme=old.theme))
            dropped = list(self._drills.glob(f"{skill}-????????.json" if skill else "*.json"))
            if not skill:
                dropped += [self._archive, files.copy_of(self._archive), self._open_paper, *self._papers.glob("*.json")]
            for path in dropped:
                path.unlink(missing_ok=True)

        self._locked(write)

    def _locked(self, write: Callable[[], None]) -> bool:
        from filelock import FileLock  # not needed until the first save

        try:
            for folder in (self.folder, self._drills, self._papers, self.own_problems, self._typed):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.folder / "lock", timeout=_LOCK_PATIENCE, mode=0o600):
                write()
            self._trouble = ""
        except OSError as error:
            self._trouble = f"Not being saved: {error.strerror or 'another copy holds the lock'}."
        except StoreError as error:
            self._trouble = f"Not being saved: {error}"
        return not self._trouble

    def _change_progress(self, change: Callable[[Progress], None]) -> None:
        progress = self._read_before_writing(self._progress, Progress) or Progress()
        change(progress)
        if len(progress.days) > 2 * RECENT_DAYS:  # or every save would rewrite the whole history
            earlier = {day: progress.days.pop(day) for day in sorted(progress.days)[:-RECENT_DAYS]}
            self._change(self._archive, EarlierDays, lambda old: EarlierDays((old.days if old else {}) | earlier))
        files.write(self._progress, progress)

    def _change(self, path: Path, shape: type[T], change: Callable[[T | None], T | None]) -> None:
        if record := change(self._read_before_writing(path, shape)):
            files.write(path, record)
        else:
            path.unlink(missing_ok=True)

    def _try_reading(self, path: Path, shape: type[T]) -> T | None:
        try:
            return files.read(path, shape)
        except StoreError as error:
            self._trouble = str(error)
            return files.read_copy(path, shape) if isinstance(error, DamagedError) else None

    def _read_before_writing(self, path: Path, shape: type[T]) -> T | None:
        try:
            return files.read(path, shape)
        except DamagedError:
            names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
            aside = next(name for name in names if not name.exists())
            copy = files.read_copy(path, shape)
            files.write_bytes(aside, path.read_bytes())
            if copy:
                files.write(path, copy)
            else:
                path.unlink()
            outcome = "the last good copy restored" if copy else "a new one begun"
            self._set_aside = f"{path.name} was damaged. It is kept as {aside.name}, and {outcome}."
            return copy
