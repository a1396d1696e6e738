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


class Contents(NamedTuple):
    lines: bytes  # whole ones; where the two files differ, those of both
    files_differ: bool  # in more than one being behind the other


def encode(events: Iterable[Event]) -> bytes:
    return json.Encoder().encode_lines(events)


def decode(lines: bytes) -> list[Event]:
    """Raises one of `files.UNDECODABLE` if any line is not an event."""
    return _DECODER.decode_lines(lines)


def pieces(lines: bytes) -> list[bytes]:
    found, start = [], 0
    while start < len(lines):
        end = lines.find(b"\n", start + _PIECE) + 1 or len(lines)
        found.append(lines[start:end])
        start = end
    return found


def salvage(pieces: Iterable[bytes]) -> tuple[list[Event], bool]:
    """The events that can be read, and whether any line could not be."""
    events, is_damaged = list[Event](), False
    for piece in pieces:
        try:
            events += decode(piece)
        except files.UNDECODABLE:
            events += decode(b"".join(_sound_lines(piece)))
            is_damaged = True
    return events, is_damaged


class Journal:
    """Anyone may read it at any time. Only the holder of the folder's lock may append to it or mend it."""

    def __init__(self, folder: Path) -> None:
        self.paths = (folder / "journal.jsonl", folder / "journal.copy")

    def state(self) -> list[tuple[int, int]]:
        """The size and identity of each file, which change whenever anyone writes."""
        return [_size_and_identity(path) for path in self.paths]

    def read(self) -> Contents:
        return _together([_without_header(path, files.read(path) or b"") for path in self.paths])

    def read_after(self, place: Place) -> Contents | None:
        """None where neither file has that place."""
        tails = [tail for path in self.paths if (tail := _read_after(path, place)) is not None]
        return _together(tails) if tails else None

    def end(self) -> Place:
        size = self.paths[0].stat().st_size
        with self.paths[0].open("rb") as file:
            file.seek(max(size - _ENDING, 0))
            return Place(size, crc32(file.read(_ENDING)))

    def is_even(self) -> bool:
        """Whether the two files are of one length, and end with a whole line."""
        (size, _), (size_of_copy, _) = self.state()
        return size == size_of_copy and (not size or all(map(_ends_a_line, self.paths)))

    def append(self, lines: bytes) -> None:
        for path in self.paths:
            _raise_its_version(path)
        for path in self.paths:
            with files.open_private(path, "ab") as file:
                file.write(lines if file.tell() else HEADER + lines)
                files.sync(file)

    def even_out(self) -> bool:
        """Bring the shorter file up to the longer, and drop a line that was cut short. False if they differ."""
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
        """Write both files again, with every event that either has. Returns the names that damaged ones are kept as."""
        held = {path: _without_header(path, files.read(path) or b"") for path in self.paths}
        sound = {path: list(_sound_lines(data)) for path, data in held.items()}
        whole = HEADER + b"".join(dict.fromkeys(line for lines in sound.values() for line in lines))
        kept = []
        for path, data in held.items():
            if b"".join(sound[path]) != data:
                files.replace(aside := files.damaged_name(path), files.read(path) or b"")
                kept.append(aside.name)
            files.replace(path, whole)
        return kept


def _size_and_identity(path: Path) -> tuple[int, int]:
    with suppress(OSError):  # whoever reads the file will report it
        status = path.stat()
        return status.st_size, status.st_ino
    return 0, 0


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
    """Without a last line that is still being written, or that a kill cut short."""
    return data[: data.rfind(b"\n") + 1]


def _together(versions: list[bytes]) -> Contents:
    versions = list(map(_whole_lines, versions))
    longest = max(versions, key=len)
    if all(map(longest.startswith, versions)):
        return Contents(longest, files_differ=False)
    return Contents(b"".join(versions), files_differ=True)


def _sound_lines(data: bytes) -> Iterator[bytes]:
    for line in data.splitlines():
        with suppress(*files.UNDECODABLE):
            _DECODER.decode(line)
            yield line + b"\n"
