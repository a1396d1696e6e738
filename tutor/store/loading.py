"""Finds the progress that a data folder holds, from whichever of its files can be read. It writes nothing."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from tutor.store import files, fold, journal, migration, snapshot
from tutor.store.events import Balance, Event
from tutor.store.journal import Journal
from tutor.store.records import Progress

T = TypeVar("T")
Meter = Callable[[float], None]  # is told what share of a long rebuild is done

_LONG = 2_000_000  # bytes of journal; a shorter one is rebuilt too quickly to need a meter
_UPDATES = 10  # of the meter, in each half of a rebuild


class Loaded(Struct):
    progress: Progress
    notice: str = ""
    tail: int = 0  # the bytes of journal that the snapshot does not cover
    missing_lines: bytes = b""  # events to append, which come from an older format's files or a rescued snapshot
    needs_migrating: bool = False
    needs_mending: bool = False
    needs_a_snapshot: bool = False
    snapshot_is_damaged: bool = False

    @property
    def needs_writing(self) -> bool:
        return self.needs_migrating or self.needs_mending or self.needs_a_snapshot


def load(folder: Path, queued: bytes, remembered: Progress, meter: Meter | None) -> Loaded:
    """Returns the folder's progress, and what needs repair. Raises OSError or StoreError.

    `queued` holds this terminal's unsaved events. `remembered` is its progress, which is used if the journal is lost.
    """
    data = files.read(folder / snapshot.NAME)
    saved = None if data is None else snapshot.decode(data)
    tail = Journal(folder).read_after(saved.place) if saved else None
    old = migration.read(folder)
    if saved and saved.is_current and tail and not (old or tail.files_differ):
        events, is_damaged = journal.salvage([tail.lines, queued])
        if not is_damaged and fold.advance(saved.progress, events):
            return Loaded(saved.progress, tail=len(tail.lines))

    contents = Journal(folder).read()
    loaded = Loaded(Progress(), needs_a_snapshot=bool(contents.lines or data is not None))
    loaded.snapshot_is_damaged = data is not None and not saved and not migration.is_old(data)
    if old:
        loaded.needs_migrating = True
        loaded.missing_lines = journal.encode(old.events)
        loaded.notice = old.notice
    elif not saved:
        loaded.notice = _about_the_lost_snapshot(loaded.snapshot_is_damaged, has_a_journal=bool(contents.lines))

    meter = meter if len(contents.lines) > _LONG else None
    with without_garbage_collection():
        events, is_damaged = journal.salvage(_metered(journal.pieces(contents.lines), meter, start=0))
        loaded.needs_mending = is_damaged or contents.files_differ
        events += journal.decode(loaded.missing_lines + queued)
        latest = saved.progress if saved and saved.progress.last_stamp > remembered.last_stamp else remembered
        if not tail and latest.seen and _knows_more(latest, events):
            rescued = journal.encode([_as_a_balance(latest)])
            loaded.missing_lines += rescued
            events += journal.decode(rescued)
            loaded.notice = "The journal was missing or cut short. Your progress has been recovered without it."
        loaded.progress = fold.rebuild(events, lambda ordered: _metered(ordered, meter, start=0.5))
        events.clear()  # so that the collector does not look through them when it is turned on again
    return loaded


@contextmanager
def without_garbage_collection() -> Iterator[None]:
    """Events hold no reference cycles, and searching so many events for cycles would double the time of a rebuild."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _about_the_lost_snapshot(is_damaged: bool, *, has_a_journal: bool) -> str:
    if has_a_journal:
        fault = "damaged" if is_damaged else "missing"
        return f"{snapshot.NAME} was {fault}. It has been made again, and nothing is lost."
    if is_damaged:
        return f"{snapshot.NAME} is damaged, and there is no journal to make it from. It is set aside."
    return ""


def _knows_more(progress: Progress, events: list[Event]) -> bool:
    """Returns whether the progress has counted an event that is not among these."""
    ids = set(map(fold.event_id, events))
    for balance in (event for event in events if isinstance(event, Balance)):
        ids |= {(stamp, by) for by, stamp in balance.progress.seen.items()}
    return any((stamp, by) not in ids for by, stamp in progress.seen.items())


def _as_a_balance(progress: Progress) -> Balance:
    """Its id depends only on what it holds, so two terminals that both rescue it count it once."""
    by = files.digest(str(sorted(progress.seen.items())))
    return Balance(progress, stamp=progress.last_stamp + 1, by=by, skew=progress.skew)


def _metered(items: Sequence[T], meter: Meter | None, start: float) -> Iterator[T]:
    """Decoding fills the first half of the meter, and adding up fills the second."""
    for part in range(_UPDATES):
        yield from items[len(items) * part // _UPDATES : len(items) * (part + 1) // _UPDATES]
        if meter:
            meter(start + (part + 1) / _UPDATES / 2)
