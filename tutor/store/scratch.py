"""Small notes that change too often for the journal: a half-typed answer, and the exam's clock.

Nothing is counted from them, so they need no lock, and one that can't be written or read is let go.
"""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec import json

from tutor.store import files

T = TypeVar("T")


class Scratch:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def recall(self, name: str, shape: type[T]) -> T | None:
        with suppress(OSError, *files.UNDECODABLE):
            return json.decode(self._path(name).read_bytes(), type=shape)
        return None

    def keep(self, name: str, note: object) -> None:
        with suppress(OSError):
            files.make_folder(self._folder)
            files.replace(self._path(name), json.encode(note), synced=False)

    def drop(self, name: str) -> None:
        with suppress(OSError):
            self._path(name).unlink()

    def _path(self, name: str) -> Path:
        return self._folder / f"{files.digest(name)}.json"


class HalfTyped:
    """What is in one page's box, and at which step or field."""

    def __init__(self, scratch: Scratch, name: str) -> None:
        self._scratch, self._name = scratch, name
        self.place, self.text = scratch.recall(name, tuple[str, str]) or ("", "")

    def at(self, place: str) -> str:
        return self.text if place == self.place else ""

    def keep(self, place: str, text: str) -> None:
        if text and (place, text) != (self.place, self.text):
            self._scratch.keep(self._name, (place, text))
        elif self.text and not text:
            self._scratch.drop(self._name)
        self.place, self.text = place, text
