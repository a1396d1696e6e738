"""The data folder. To save is to lock it, catch up with any other terminal, append to the journal and sync."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from importlib import import_module
from pathlib import Path

from tutor.store import files, fold, journal, migration, snapshot
from tutor.store.days import day_of, local_now
from tutor.store.events import AllReset, Event, SkillReset
from tutor.store.files import LockHeldError, StoreError
from tutor.store.fold.papers import finished_paper
from tutor.store.loading import Loaded, Meter, load
from tutor.store.papers import Paper
from tutor.store.records import Progress
from tutor.store.scratch import Scratch
from tutor.store.shelf import Change, Shelf

LEARNERS = "learners"  # inside a teacher's data folder, it holds one for each hosted learner
_A_MOMENT = 0.1  # seconds to wait for the lock between two keys
LONG_WAIT = 3.0  # seconds to wait for it when the learner is not typing
_LONGEST_TAIL = 16_000  # bytes of journal, after which the snapshot is written again
_LEAST_SKEW = 60_000  # milliseconds; less than this is only two events close together, or two clocks that differ a bit


def default_folder() -> Path:
    if home := os.environ.get("NN_TUTOR_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("nn-tutor", appauthor=False)


class Store:
    """Practice goes on whatever is wrong with the folder. Events then wait in a queue, and `notice` says so."""

    def __init__(self, folder: Path, now: Callable[[], datetime] = local_now, meter: Meter | None = None) -> None:
        self.folder, self.now, self.meter = folder, now, meter
        self.journal = journal.Journal(folder)
        self.shelf = Shelf(folder / "problems")
        self.scratch = Scratch(folder / "scratch")
        self.terminal = os.urandom(6).hex()
        self.unreadable = ""  # why the folder can't be read, if it can't
        self.news = ""  # what has been repaired or set aside
        self._loaded = Loaded(Progress())
        self._loaded_from: list[journal.FileState] = []  # the journal's state that the loaded progress covers
        self._queue = b""  # the lines of events that are not yet saved
        self._last_stamp = 0  # of this terminal's latest event
        self._trouble = ""  # why the latest save failed

    @property
    def today(self) -> date:
        return day_of(self.now())

    @property
    def host_folder(self) -> Path | None:
        """The teacher's data folder, if this learner is hosted."""
        folder = self.folder.absolute()
        return folder.parents[1] if folder.parent.name == LEARNERS else None

    @property
    def is_behind(self) -> bool:
        """Whether some work is not yet saved."""
        return bool(self._queue or self.shelf.waiting)

    @property
    def notice(self) -> str:
        if self.is_behind:
            return f"Not saved yet: {self._trouble}. Still trying."
        return self.unreadable or self.news

    def progress(self) -> Progress:
        """Returns the progress from all saved events and the queued ones. Change it only through `record`."""
        if not self._is_up_to_date():
            self._load()
            original, copy = self.journal.state()
            if self._loaded.needs_writing or original.size != copy.size:
                self.save()
        return self._loaded.progress

    def events(self, mentioning: str = "") -> list[Event]:
        """Returns, in order, the events whose lines hold the given text. This reads the whole journal."""
        self.progress()
        lines = self.journal.read().lines + self._loaded.missing_lines + self._queue
        if mentioning:
            lines = b"\n".join(line for line in lines.splitlines() if mentioning.encode() in line)
        events, _ = journal.salvage(journal.pieces(lines))
        by_id = {fold.event_id(event): event for event in events}
        return [by_id[id] for id in sorted(by_id)]

    def paper(self, id: str) -> Paper | None:
        """Returns the finished paper with this id, if there is one."""
        with suppress(OSError, StoreError):
            return finished_paper(id, self.events(mentioning=id))
        return None

    def record(self, *events: Event) -> None:
        """Counts the events at once, and saves them together. If they can't be saved, they are queued."""
        patience = 0 if self.is_behind else _A_MOMENT
        self.progress()
        self._enqueue(events)
        self.save(patience)

    def next_stamp(self) -> int:
        """After the clock has gone back, stamps keep its pace from where they were, so that order is still kept."""
        progress = self._loaded.progress
        by_the_clock = round(self.now().timestamp() * 1000) + progress.skew
        return max(by_the_clock, progress.last_stamp + 1, self._last_stamp + 1)

    def change_problem(self, change: Change) -> None:
        self.shelf.waiting.append(change)
        self.save()

    def reset_all(self) -> None:
        """Forget all but the learner's settings, own problems and drafts."""
        self.record(AllReset())

    def prepare_to_save(self) -> None:
        """The lock's library is slow to load, so a screen calls this once it is drawn, before the first key."""
        import_module("filelock")

    def save(self, patience: float = _A_MOMENT) -> None:
        """Try to write whatever is waiting."""
        with suppress(StoreError), self.locked(patience):
            pass

    def close(self) -> str:
        """Tries to save once more, as the app ends. Returns why some work is not saved, or "" if all is saved."""
        try:
            if self.is_behind or self._loaded.tail or self._last_stamp:
                # Damage in the middle of a file goes unseen at a start, so it is looked for here.
                self._loaded.needs_mending |= self.journal.read().files_differ
                with self.locked(LONG_WAIT if self.is_behind else 0):
                    self._write_snapshot()
        except LockHeldError:
            # Its holder has been stopped, or is stuck. An append is the one write that is safe beside it.
            with suppress(OSError):
                self._append()
                self._change_problems()
        except (OSError, StoreError):
            pass
        return self._trouble if self.is_behind else ""

    @contextmanager
    def locked(self, patience: float) -> Iterator[None]:
        """Hold the lock, with the folder repaired and the queue written. Any failure is raised as a StoreError."""
        try:
            files.make_folder(self.folder)
            with files.lock(self.folder / "lock", patience):
                self._repair()
                self._append()
                self._change_problems()
                is_due = self._loaded.needs_a_snapshot or self._loaded.tail > _LONGEST_TAIL
                if is_due or not (self.folder / snapshot.NAME).exists():
                    self._write_snapshot()
                yield
        except StoreError as error:
            self._trouble = str(error)
            raise
        except OSError as error:
            self._trouble = _reason(error)
            raise StoreError(self._trouble) from None

    def _is_up_to_date(self) -> bool:
        return self.journal.state() == self._loaded_from

    def _load(self) -> None:
        self._loaded_from = self.journal.state()
        try:
            self._loaded = load(self.folder, self._queue, self._loaded.progress, self.meter)
            self.unreadable = ""
            self.news = self._loaded.notice or self.news
        except (OSError, StoreError) as error:
            self._loaded = Loaded(fold.rebuild(journal.decode(self._queue)))
            self.unreadable = f"Your progress can't be read: {_reason(error)}."
            self._trouble = _reason(error)

    def _enqueue(self, events: Iterable[Event]) -> None:
        progress, time = self._loaded.progress, self.now()
        clock = round(time.timestamp() * 1000)
        for event in events:
            if isinstance(event, AllReset | SkillReset):
                event.seen = progress.seen
            event.stamp = self._last_stamp = self.next_stamp()
            event.by, event.day = self.terminal, day_of(time)
            event.skew = event.stamp - clock if event.stamp - clock >= _LEAST_SKEW else 0
        lines = journal.encode(events)
        self._queue += lines
        if not fold.advance(progress, journal.decode(lines)):  # progress keeps parts of events, so it gets copies
            self._load()

    def _repair(self) -> None:
        """Catch up, and put right whatever loading finds wrong. Nothing is written to a folder that can't be read."""
        if self.unreadable or self._loaded.missing_lines or not self._is_up_to_date():
            self._load()
        if self.unreadable:
            raise StoreError(self._trouble)
        loaded = self._loaded
        if loaded.needs_mending or not self.journal.is_even():
            self._repair_the_journal()
        if loaded.missing_lines:
            self._write(loaded.missing_lines)
            loaded.missing_lines, loaded.needs_a_snapshot = b"", True
        if loaded.needs_migrating:
            migration.move_away(self.folder)
            loaded.needs_migrating = False
        if loaded.snapshot_is_damaged:
            with suppress(FileNotFoundError):
                (self.folder / snapshot.NAME).rename(files.damaged_name(self.folder / snapshot.NAME))
            loaded.snapshot_is_damaged = False

    def _repair_the_journal(self) -> None:
        loaded, was_up_to_date = self._loaded, self._is_up_to_date()
        if loaded.needs_mending or not self.journal.even_out():
            if set_aside := self.journal.mend():
                self.news = f"The journal was damaged, and has been repaired. The damaged file is {set_aside[0]}."
            loaded.needs_mending, loaded.needs_a_snapshot = False, True
        if was_up_to_date:
            self._loaded_from = self.journal.state()

    def _append(self) -> None:
        if self._queue:
            self._write(self._queue)
            self._queue = b""

    def _write(self, lines: bytes) -> None:
        self.journal.append(lines)
        self._loaded.tail += len(lines)
        # A terminal that is closing may have appended without the lock. Its events must then still be loaded.
        state = self.journal.state()
        if [file.size for file in state] == [journal.size_after(file.size, lines) for file in self._loaded_from]:
            self._loaded_from = state

    def _change_problems(self) -> None:
        for events in self.shelf.make_changes():
            self._enqueue(events)
            self._append()

    def _write_snapshot(self) -> None:
        with suppress(OSError):  # the journal has everything, so this can wait for the next save
            place = self.journal.end()
            if self._is_up_to_date():  # otherwise the snapshot would claim lines that it has not counted
                snapshot.write(self.folder / snapshot.NAME, self._loaded.progress, place)
                self._loaded.tail, self._loaded.needs_a_snapshot = 0, False


def _reason(error: OSError | StoreError) -> str:
    if isinstance(error, OSError) and error.strerror:
        return error.strerror[0].lower() + error.strerror[1:]
    return str(error)
