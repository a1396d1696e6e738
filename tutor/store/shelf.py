"""The learner's own problems. They are ordinary files, which may also be edited by hand."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from zlib import crc32

from msgspec import Struct, json

from tutor.store import files
from tutor.store.events import Event, Shelved

_LONGEST_STEM = 40  # characters


class Change(Struct):
    """A file to write or remove. It waits until that can be done."""

    path: Path
    text: str | None  # None removes the file
    replaces: str | None = None  # the text that the file is expected to have now
    then: Sequence[Event] = ()  # what to record once it is done


def fingerprint(givens: Struct) -> str:
    """Names a problem by what it is, and not by its file or its seed."""
    return f"{crc32(json.encode(givens)):08x}"


def text_of(data: bytes) -> str:
    return data.decode(errors="replace")


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.waiting: list[Change] = []

    def read(self, path: Path) -> str | None:
        return None if (data := files.read(path)) is None else text_of(data)

    def free_path(self, title: str) -> Path:
        """Returns a path for a new file. Only the title's letters and digits are used, so it stays in the folder."""
        stem = re.sub(r"\W+", "-", title.lower()).strip("-")[:_LONGEST_STEM] or "problem"
        paths = (self.folder / (f"{stem}-{number}.toml" if number > 1 else f"{stem}.toml") for number in count(1))
        taken = {change.path for change in self.waiting}
        return next(path for path in paths if path not in taken and not os.path.lexists(path))

    def make_changes(self) -> Iterator[list[Event]]:
        """Makes the waiting changes, and yields the events to record after each. The caller must hold the lock."""
        while self.waiting:
            events = self._make(self.waiting[0])
            yield [*events, *self.waiting.pop(0).then]

    def _make(self, change: Change) -> list[Event]:
        files.make_folder(self.folder)
        present = self.read(change.path)
        if change.text is None:
            change.path.unlink(missing_ok=True)
            return [] if present is None else [Shelved(present, kept=False)]
        if present not in (None, change.replaces):  # it has been changed elsewhere meanwhile, so both are kept
            change.path, present = self.free_path(change.path.stem), None
        files.replace(change.path, change.text.encode())
        replaced: list[Event] = [] if present is None else [Shelved(present, kept=False)]
        return [*replaced, Shelved(change.text, kept=True)]
