"""Reads one stored file, and writes one so that a kill leaves the old or the new, whole."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from tutor.store.records import VERSION, EarlierDays, Progress, Versioned

T = TypeVar("T", bound=Versioned)


class StoreError(Exception):
    """A file can't be used. The message is for the learner."""


class DamagedError(StoreError):
    pass


def read(path: Path, shape: type[T]) -> T | None:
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
        raise DamagedError(f"{path.name} is damaged. It will be set aside, not overwritten.") from None


def copy_of(path: Path) -> Path:
    return path.with_suffix(".copy")


def read_copy(path: Path, shape: type[T]) -> T | None:
    with suppress(StoreError):
        return read(copy_of(path), shape)
    return None


def write(path: Path, record: Versioned) -> None:
    data = msgspec.json.encode(record)
    write_bytes(path, data)
    if isinstance(record, Progress | EarlierDays):  # weeks of work, where the others hold one sitting's
        write_bytes(copy_of(path), data)


def write_bytes(path: Path, data: bytes) -> None:
    draft = path.with_suffix(".tmp")  # one name is enough under the lock, and leaves no litter after a kill
    with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
