"""The data folder. Every save is lock, re-read, change, atomic replace, so two copies lose nothing."""

import os
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path
from typing import TypeVar

import msgspec

from tutor.store.records import VERSION, Progress, SavedDrill, Versioned

T = TypeVar("T", bound=Versioned)

_LOCK_PATIENCE = 3  # seconds


class StoreError(Exception):
    """A file can't be used. The message is for the learner."""


class _DamagedError(StoreError):
    pass


def default_folder() -> Path:
    if home := os.environ.get("NN_TUTOR_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("nn-tutor", appauthor=False)


class Store:
    """Practice goes on whatever is wrong with the folder; `notice` then says what is."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._progress, self._drills = folder / "progress.json", folder / "drills"
        self._trouble = self._set_aside = ""

    @property
    def notice(self) -> str:
        return self._trouble or self._set_aside

    def progress(self) -> Progress:
        try:
            return _read(self._progress, Progress) or Progress()
        except StoreError as error:
            self._trouble = str(error)
            return Progress()

    def drill(self, key: str) -> SavedDrill | None:
        try:
            return _read(self._drills / f"{key}.json", SavedDrill)
        except StoreError as error:
            self._trouble = str(error)
            return None

    def unfinished(self) -> list[SavedDrill]:
        """Newest first."""
        drills = filter(None, (self.drill(path.stem) for path in self._drills.glob("*.json")))
        return sorted(drills, key=lambda drill: drill.saved_at.timestamp(), reverse=True)

    def save(self, change: Callable[[Progress], None], drills: Mapping[str, SavedDrill | None] = {}) -> None:
        """Change progress, and save some drills with it, by key. None drops a drill."""
        from filelock import FileLock  # not needed until the first save

        try:
            for folder in (self.folder, self._drills):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.folder / "lock", timeout=_LOCK_PATIENCE, mode=0o600):
                progress = self._read_before_writing(self._progress, Progress) or Progress()
                change(progress)
                _write(self._progress, progress)
                for key, drill in drills.items():
                    self._put_drill(self._drills / f"{key}.json", drill)
            self._trouble = ""
        except OSError as error:
            self._trouble = f"Not being saved: {error.strerror or 'another copy holds the lock'}."
        except StoreError as error:
            self._trouble = f"Not being saved: {error}"

    def _put_drill(self, path: Path, drill: SavedDrill | None) -> None:
        self._read_before_writing(path, SavedDrill)
        if drill:
            _write(path, drill)
        else:
            path.unlink(missing_ok=True)

    def _read_before_writing(self, path: Path, shape: type[T]) -> T | None:
        try:
            return _read(path, shape)
        except _DamagedError:
            names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
            aside = path.rename(next(name for name in names if not name.exists()))
            self._set_aside = f"{path.name} was damaged. It is kept as {aside.name}, and a new one begun."
            return None


def _read(path: Path, shape: type[T]) -> T | None:
    try:
        data = path.read_bytes()
        if msgspec.json.decode(data, type=Versioned).version > VERSION:
            raise StoreError(f"{path.name} is from a newer nn-tutor, so it is left untouched.")
        return msgspec.json.decode(data, type=shape)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise StoreError(f"{path.name} can't be read ({error.strerror}).") from None
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise _DamagedError(f"{path.name} is damaged. It will be set aside, not overwritten.") from None


def _write(path: Path, record: Versioned) -> None:
    draft = path.with_suffix(".tmp")  # one name is enough under the lock, and leaves no litter after a kill
    with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(msgspec.json.encode(record))
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
