"""The journal: a line of JSON for each event. It is kept in two files, so that either can restore the other."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from msgspec import Struct, json

from tutor.store import files
from tutor.store.events import READABLE, VERSION, AnyEvent, Event

HEADERS = {version: b'{"nn-tutor":"journal","version":%d}\n' % version for version in READABLE}
HEADER = HEADERS[VERSION]

_ENDING = 400  # bytes, which is enough to hold an event's id
_PIECE = 1 << 20  # bytes that are decoded at once
_DECODER: json.Decoder[Event] = json.Decoder(AnyEvent)


class Place(Struct):
    """The end of some line. The checksum of the bytes before it tells this journal from any other."""

    offset: int = 0
    checksum: int = 0


class FileState(NamedTuple):
    """It changes whenever anyone writes to the file."""

    size: int = 0
    inode: int = 0


class Contents(NamedTuple):
    lines: bytes  # only whole lines; if the two files differ, the lines of both
    files_differ: bool  # a file that is only behind the other does not count as different


def encode(events: Iterable[Event]) -> bytes:
    return json.Encoder().encode_lines(events)


def decode(lines: bytes) -> list[Event]:
    """Raises one of `files.UNDECODABLE` if any line is not an event."""
    return _DECODER.decode_lines(lines)


def size_after(size: int, lines: bytes) -> int:
    """Returns the size that a file of the journal has after these lines, and no others, are appended to it."""
    return (size or len(HEADER)) + len(lines)


def pieces(lines: bytes) -> list[bytes]:
    """Cuts the lines into runs of whole lines, so that a damaged line slows the decoding of only its own piece."""
    found, start = [], 0
    while start < len(lines):
        end = lines.find(b"\n", start + _PIECE) + 1 or len(lines)
        found.append(lines[start:end])
        start = end
    return found


def salvage(pieces: Iterable[bytes]) -> tuple[list[Event], bool]:
    """Returns the events that can be read, and whether any line could not be read."""
    events, is_damaged = list[Event](), False
    for piece in pieces:
        try:
            events += decode(piece)
        except files.UNDECODABLE:
            events += decode(b"".join(_readable_lines(piece)))
            is_damaged = True
    return events, is_damaged


class Journal:
    """Anyone may read it at any time. Only the holder of the folder's lock may append to it or mend it."""

    def __init__(self, folder: Path) -> None:
        self.paths = (folder / "journal.jsonl", folder / "journal.copy")

    def state(self) -> list[FileState]:
        return [_state_of(path) for path in self.paths]

    def read(self) -> Contents:
        return _combined([_without_header(path, files.read(path) or b"") for path in self.paths])

    def read_after(self, place: Place) -> Contents | None:
        """Returns the lines after that place, or None if neither file has the place."""
        tails = [tail for path in self.paths if (tail := _read_after(path, place)) is not None]
        return _combined(tails) if tails else None

    def end(self) -> Place:
        size = self.paths[0].stat().st_size
        with self.paths[0].open("rb") as file:
            file.seek(max(size - _ENDING, 0))
            return Place(size, crc32(file.read(_ENDING)))

    def is_even(self) -> bool:
        """Returns whether the two files have the same length, and end with a whole line."""
        original, copy = self.state()
        return original.size == copy.size and (not original.size or all(map(_ends_a_line, self.paths)))

    def append(self, lines: bytes) -> None:
        for path in self.paths:
            _raise_its_version(path)
        for path in self.paths:
            with files.open_private(path, "ab") as file:
                file.write(lines if file.tell() else HEADER + lines)
                files.sync(file)

    def even_out(self) -> bool:
        """Completes the shorter file, and drops a line that was cut short. Returns False if the files differ."""
        held = [files.read(path) or b"" for path in self.paths]
        longest = max(held, key=len)
        if not all(map(longest.startswith, held)):
            return False
        whole = _whole_lines(longest)
        for path, data in zip(self.paths, held, strict=True):
            with files.open_private(path, "ab") as file:
                file.truncate(min(len(data), len(whole)))
                file.write(whole[len(data) :])
                files.sync(file)
        return True

    def mend(self) -> list[str]:
        """Writes both files again, with every event that either has. Returns the new names of the damaged files."""
        held = {path: _without_header(path, files.read(path) or b"") for path in self.paths}
        readable = {path: list(_readable_lines(data)) for path, data in held.items()}
        whole = HEADER + b"".join(dict.fromkeys(line for lines in readable.values() for line in lines))
        set_aside = []
        for path, data in held.items():
            if b"".join(readable[path]) != data:
                files.replace(aside := files.damaged_name(path), files.read(path) or b"")
                set_aside.append(aside.name)
            files.replace(path, whole)
        return set_aside


def _state_of(path: Path) -> FileState:
    with suppress(OSError):  # whoever reads the file will report it
        status = path.stat()
        return FileState(status.st_size, status.st_ino)
    return FileState()


def _without_header(path: Path, data: bytes) -> bytes:
    files.refuse_if_newer(data[: data.find(b"\n") + 1], path.name)
    return data[len(HEADER) :] if data[: len(HEADER)] in HEADERS.values() else data


def _raise_its_version(path: Path) -> None:
    """An older release must find a newer header before it finds a new kind of line, which it would drop as damage.

    Only one digit changes, in place. So a kill can't leave it half done, and no other terminal's line can be lost.
    """
    with suppress(FileNotFoundError), path.open("rb") as file:
        if (header := file.read(len(HEADER))) != HEADER and header in HEADERS.values():
            with files.open_private(path, "r+b") as start:
                start.write(HEADER)
                files.sync(start)


def _read_after(path: Path, place: Place) -> bytes | None:
    before = min(place.offset, _ENDING)
    with suppress(FileNotFoundError), path.open("rb") as file:
        file.seek(place.offset - before)
        if crc32(file.read(before)) == place.checksum:
            return file.read()
    return None


def _ends_a_line(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(-1, os.SEEK_END)
        return file.read() == b"\n"


def _whole_lines(data: bytes) -> bytes:
    """Leaves out a last line that is still being written, or that a kill cut short."""
    return data[: data.rfind(b"\n") + 1]


def _combined(versions: list[bytes]) -> Contents:
    versions = list(map(_whole_lines, versions))
    longest = max(versions, key=len)
    if all(map(longest.startswith, versions)):
        return Contents(longest, files_differ=False)
    return Contents(b"".join(versions), files_differ=True)


def _readable_lines(data: bytes) -> Iterator[bytes]:
    for line in data.splitlines():
        with suppress(*files.UNDECODABLE):
            _DECODER.decode(line)
            yield line + b"\n"
