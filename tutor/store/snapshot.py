"""`progress.json`: progress as it stood at some place in the journal, so that a start need not read all of that."""

from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from msgspec import Raw, Struct, json

from tutor import __version__
from tutor.store import files
from tutor.store.events import VERSION
from tutor.store.journal import Place
from tutor.store.records import Progress

NAME = "progress.json"


class Snapshot(NamedTuple):
    progress: Progress
    place: Place
    is_current: bool  # another release may add the same events up differently


class _File(Struct):
    version: int
    made_by: str
    journal: Place
    checksum: int
    progress: Raw


def decode(data: bytes) -> Snapshot | None:
    """Returns None if the file is damaged. Raises StoreError if it is from a newer release."""
    files.refuse_if_newer(data, NAME)
    try:
        file = json.decode(data, type=_File)
        progress = json.decode(file.progress, type=Progress)
    except files.UNDECODABLE:
        return None
    if crc32(bytes(file.progress)) != file.checksum or file.journal.offset <= 0:
        return None
    return Snapshot(progress, file.journal, is_current=(file.version, file.made_by) == (VERSION, __version__))


def write(path: Path, progress: Progress, place: Place) -> None:
    data = json.encode(progress)
    files.replace(path, json.encode(_File(VERSION, __version__, place, crc32(data), Raw(data))), synced=False)
