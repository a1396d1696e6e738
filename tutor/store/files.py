"""Writes private files, so that a kill leaves the old or the new, whole."""

import os
import time
import warnings
from contextlib import AbstractContextManager, suppress
from hashlib import blake2b
from itertools import count
from pathlib import Path
from typing import BinaryIO, Literal

from msgspec import DecodeError, Struct, json

from tutor.store.events import VERSION

UNDECODABLE = (DecodeError, UnicodeDecodeError, RecursionError)

_REPLACE_PAUSES = (0.01, 0.03, 0.1)  # seconds; on Windows, a virus scanner holds a new file for a moment


class StoreError(Exception):
    """The data folder can't be used. The message is for the learner."""


class LockHeldError(StoreError):
    pass


class _Versioned(Struct):
    version: int


def version_of(data: bytes) -> int | None:
    """Returns the "version" of a JSON object, or None if the data is not such an object."""
    with suppress(*UNDECODABLE):
        return json.decode(data, type=_Versioned).version
    return None


def refuse_if_newer(data: bytes, name: str) -> None:
    if (version_of(data) or 0) > VERSION:
        raise StoreError(f"{name} is from a newer nn-tutor, so it is left untouched")


def digest(text: str | bytes) -> str:
    """Returns a short name that depends only on the text."""
    return blake2b(text if isinstance(text, bytes) else text.encode(errors="replace"), digest_size=6).hexdigest()


def read(path: Path) -> bytes | None:
    """Returns None if there is no such file."""
    with suppress(FileNotFoundError):
        return path.read_bytes()
    return None


def make_folder(path: Path) -> None:
    """Makes the folder and its parent private, since one of the two is the data folder."""
    for folder in (path.parent, path):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def lock(path: Path, patience: float) -> AbstractContextManager[object]:
    """Takes the lock, or raises LockHeldError after `patience` seconds."""
    from filelock import FileLock, Timeout  # slow to load, and not needed for reading

    try:
        # Where the file system has no flock, the library uses another kind of lock, and a learner need not hear of it.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return FileLock(path, mode=0o600).acquire(patience, poll_interval=0.005)
    except Timeout:
        raise LockHeldError("another program has locked your data folder") from None


def open_private(path: Path, mode: Literal["wb", "ab", "r+b"]) -> BinaryIO:
    return open(path, mode, opener=lambda name, flags: os.open(name, flags, 0o600))


def sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


def replace(path: Path, data: bytes, *, synced: bool = True) -> None:
    """A file that can be made again need not be `synced`, which is the slow part."""
    draft = path.with_name(f".{path.name}.tmp")  # always the same name, so that kills leave no litter
    with open_private(draft, "wb") as file:
        file.write(data)
        if synced:
            sync(file)
    for pause in _REPLACE_PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def damaged_name(path: Path) -> Path:
    """Returns a free name under which to keep a damaged file."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return next(name for name in names if not name.exists())
