"""Opens the learner's data for a command."""

import sys

from tutor.errors import InputError
from tutor.store.folder import Store, default_folder


def open_store() -> Store:
    """Returns the store with its progress loaded, so that a long rebuild is shown before any screen opens."""
    store = Store(default_folder(), meter=_show_rebuilding if sys.stderr.isatty() else None)
    store.progress()
    store.meter = None
    return store


def open_readable_store() -> Store:
    """Returns the store, and mentions any repair. Raises InputError if the data can't be read."""
    store = open_store()
    if store.unreadable:
        raise InputError(store.unreadable)
    if store.news:
        print(f"nn-tutor: {store.news}", file=sys.stderr)
    return store


def _show_rebuilding(done: float) -> None:
    line = f"Rebuilding your progress from the journal: {done:.0%}"
    print(f"\r{line}" if done < 1 else f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
