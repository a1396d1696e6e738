"""All of a learner's data as one file, and the merging of such a file into a data folder.

The file has a header, a line that holds the own problems, a line for each event, and a checksum of all those.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from msgspec import Struct, json

from tutor.errors import InputError, printable, quoted
from tutor.problems.files import problem_files
from tutor.store import files, fold, journal, snapshot
from tutor.store.events import READABLE, VERSION, AllReset, Event, Shelved
from tutor.store.folder import LONG_WAIT, Store
from tutor.store.loading import without_garbage_collection
from tutor.store.records import Progress
from tutor.store.shelf import Shelf, text_of

LARGEST = 200_000_000  # bytes

_HEADERS = {version: b'{"nn-tutor":"export","version":%d}' % version for version in READABLE}
_LONGEST_HEADER = 200  # bytes
_LONGEST_STEM = 50  # characters, each of up to 4 bytes


class Export(NamedTuple):
    events: list[Event]
    problems: dict[str, bytes]  # by file name


class Merged(NamedTuple):
    new_events: int
    has_reset_work: bool  # the file holds events that a reset on this machine has forgotten
    problems_added: list[str]
    problems_removed: list[str]


class _Problems(Struct):
    problems: dict[str, bytes]


def export(store: Store) -> bytes:
    problems = _problems_on(store.shelf)
    texts = {files.digest(text): text for text in map(text_of, problems.values())}
    if put_back_by_hand := texts.keys() & store.progress().retired:
        store.record(*(Shelved(texts[digest], kept=True) for digest in put_back_by_hand))
    with without_garbage_collection():
        events = journal.encode(store.events())
    body = json.encode(_Problems({printable(path.name): data for path, data in problems.items()})) + b"\n" + events
    return _HEADERS[VERSION] + b"\n" + body + _trailer(body) + b"\n"


def read_export(file: BinaryIO) -> Export:
    """Raises InputError unless it is an export, and whole."""
    _check_header(file.readline(_LONGEST_HEADER))
    if len(data := file.read(LARGEST + 1)) > LARGEST:
        raise InputError(f"it is too large: an export can hold {LARGEST // 1_000_000} MB")
    # A terminal or an editor may have changed the line ends.
    body, _, trailer = data.replace(b"\r\n", b"\n").rstrip().rpartition(b"\n")
    if trailer != _trailer(body + b"\n"):
        raise InputError("it is damaged or cut short. Export it again")
    problems, _, events = body.partition(b"\n")
    try:
        with without_garbage_collection():
            return Export(journal.decode(events), json.decode(problems, type=_Problems).problems)
    except files.UNDECODABLE as error:
        raise InputError(f"it holds something that nn-tutor does not write ({error})") from None


def merge(store: Store, incoming: Export) -> Merged:
    """Take the union of the two histories. If this is stopped part-way, doing it again completes it."""
    with without_garbage_collection(), store.locked(LONG_WAIT):
        size_before = store.journal.state()[0].size
        ours = store.events()
        retired_before = set(store.progress().retired)
        known = set(map(fold.event_id, ours))
        new = [event for event in incoming.events if fold.event_id(event) not in known]
        lines = journal.encode(new)  # before they are added up, which changes parts of them
        has_reset_work = _has_reset_work(incoming.events, ours)
        progress = _added_up(ours + new)
        added = list(_add_problems(store.shelf, incoming.problems, progress.retired))
        if new:
            store.journal.append(lines)
            with suppress(OSError):  # it will be rebuilt
                place = store.journal.end()
                # A terminal that closed during a long merge has appended events that this progress lacks.
                if place.offset == journal.size_after(size_before, lines):
                    snapshot.write(store.folder / snapshot.NAME, progress, place)
        removed = list(_remove_problems(store.shelf, progress.retired - retired_before))
    return Merged(len(new), has_reset_work, added, removed)


def _trailer(body: bytes) -> bytes:
    return json.encode({"checksum": files.digest(body)})


def _check_header(line: bytes) -> None:
    line = line.removeprefix(b"\xef\xbb\xbf").strip()
    if line in _HEADERS.values():
        return
    if not line:
        raise InputError("it is empty")
    if line.startswith(b'{"nn-tutor":"export"') and (files.version_of(line) or 0) > VERSION:
        raise InputError("it is from a newer nn-tutor. Upgrade this one first")
    if line + b"\n" in journal.HEADERS.values():
        raise InputError("it is a journal. Set NN_TUTOR_HOME to its folder, and run `nn-tutor export`")
    if b"\0" in line and any(header in line.replace(b"\0", b"") for header in _HEADERS.values()):
        raise InputError("a shell has saved it as UTF-16. Write it with `nn-tutor export FILE`, not with >")
    raise InputError(f"it was not written by `nn-tutor export`: it begins {quoted(text_of(line))}")


def _added_up(events: list[Event]) -> Progress:
    """Returns their progress. This comes before any write, so that absurd values can't spoil the folder."""
    try:
        return fold.rebuild(events)
    except (ArithmeticError, ValueError) as error:
        raise InputError(f"its values make no sense ({error})") from None


def _has_reset_work(incoming: list[Event], ours: list[Event]) -> bool:
    resets = [event for event in ours if isinstance(event, AllReset)]
    their_ids = set(map(fold.event_id, incoming))
    unknown_there = [reset for reset in resets if fold.event_id(reset) not in their_ids]
    return any(event.stamp <= reset.seen.get(event.by, 0) for reset in unknown_there for event in incoming)


def _problems_on(shelf: Shelf) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in problem_files(shelf.folder) if path.is_file()}


def _add_problems(shelf: Shelf, problems: dict[str, bytes], retired: set[str]) -> Iterator[str]:
    """Writes each problem that is not here under any name, and yields its name. A taken name is made longer."""
    here = {path: files.digest(text_of(data)) for path, data in _problems_on(shelf).items()}
    unwanted = retired | set(here.values())
    for name, data in problems.items():
        if (digest := files.digest(text_of(data))) in unwanted:
            continue
        stem = re.sub(r'[/\\:*?"<>|]', "-", printable(name)).lstrip(".-").rpartition(".")[0][:_LONGEST_STEM]
        path = shelf.folder / f"{stem or 'problem'}.toml"
        if os.path.lexists(path) and here.get(path) not in retired:
            path = shelf.free_path(f"{path.stem}-{digest[:4]}")
        files.make_folder(shelf.folder)
        files.replace(path, data)
        here[path] = digest
        yield path.name


def _remove_problems(shelf: Shelf, retired: set[str]) -> Iterator[str]:
    """Removes the problems that the other machine deleted or edited, and yields their names.

    The journal keeps their text.
    """
    for path, data in _problems_on(shelf).items():
        if files.digest(text_of(data)) in retired:
            path.unlink()
            yield path.name
