"""`nn-tutor import`: merges an exported file into this machine's data."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from tutor.commands.data import open_readable_store
from tutor.commands.output import print_lines, wrapped
from tutor.errors import InputError
from tutor.store import transfer
from tutor.store.files import StoreError
from tutor.store.records import Progress
from tutor.words import counted, listed_briefly

_MOST_NAMED = 5  # files


def run(args: Namespace) -> int:
    name = "standard input" if args.file == "-" else args.file
    try:
        incoming = _read(args.file)
        store = open_readable_store()
        before = _totals(store.progress())
        merged = transfer.merge(store, incoming)
    except InputError as error:
        raise InputError(f"{name} can't be imported: {str(error).rstrip('.')}. Nothing has been changed.") from None
    except StoreError as error:
        raise InputError(f"the import could not be finished: {error}. It is safe to run it again.") from None
    print_lines(map(wrapped, _report(merged, before, _totals(store.progress()))))
    return 0


def _read(name: str) -> transfer.Export:
    if name == "-":
        return transfer.read_export(sys.stdin.buffer)
    try:
        with Path(name).open("rb") as file:
            return transfer.read_export(file)
    except OSError as error:
        raise InputError(error.strerror or "it can't be read") from None


def _totals(progress: Progress) -> str:
    whole = progress.tally(progress.skills)
    return (
        f"{counted(whole.problems, 'problem')}, {counted(whole.steps, 'step')} "
        f"and {counted(len(progress.papers), 'paper')}"
    )


def _report(merged: transfer.Merged, before: str, after: str) -> Iterator[str]:
    if not (merged.new_events or merged.problems_added):
        yield f"There was nothing new. You have done {after}."
    elif before == after:
        yield f"Merged. Your totals are as they were: {after}."
    else:
        yield f"Merged. You have now done {after}. Before, it was {before}."
    if merged.problems_added:
        yield f"Added to My problems: {listed_briefly(merged.problems_added, _MOST_NAMED)}."
    if merged.problems_removed:
        yield f"Removed, as on the other machine: {listed_briefly(merged.problems_removed, _MOST_NAMED)}."
    if merged.has_reset_work:
        yield (
            "Some of the file's work has since been reset on this machine, so it does not count. "
            "To have it back, import the file into an empty data folder."
        )
