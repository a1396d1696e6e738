"""Learners at work on a data folder, and the accidents that can befall it."""

import errno
import io
import json
from contextlib import contextmanager
from random import Random
from unittest.mock import patch

from filelock import FileLock

from tests.support.learners import right
from tutor.practice.session import Session
from tutor.store import files, fold, transfer
from tutor.store.folder import Store


def terminal(home, clock, seed=0):
    session = Session(Store(home, clock), Random(seed), clock.ticks)
    session.fixed_level = "steps"
    return session


def answer(session, steps=1):
    """Rightly, for so many steps or until the problem ends."""
    for _ in range(steps):
        if step := session.drill.step:
            session.submit(right(session.drill.sheet, step))


def solve(session, skill="forward.relu", seed=None):
    session.practise(skill, seed)
    answer(session, 999)


def totals(home):
    """As a new process finds them."""
    progress = Store(home).progress()
    return progress.tally(progress.skills)


def journal_lines(home):
    return [json.loads(line) for line in (home / "journal.jsonl").read_text(encoding="utf-8").splitlines()]


def from_the_journal(home):
    """Progress, with no help from the snapshot."""
    return fold.rebuild(Store(home).events())


def send(source, target):
    """Merge one folder into another."""
    return transfer.merge(Store(target), transfer.read_export(io.BytesIO(transfer.export(Store(source)))))


def contents(home):
    return {path.relative_to(home): path.read_bytes() for path in home.rglob("*") if path.is_file()}


@contextmanager
def disk_full(room=0, error=None):
    """Only so many more bytes can be written to any data folder. Then each write raises `error`."""
    left, really_open = [room], files.open_private

    class Cramped(io.BufferedWriter):
        def write(self, data):
            fits, left[0] = data[: left[0]], max(left[0] - len(data), 0)
            super().write(fits)
            if len(fits) < len(data):
                raise error or OSError(errno.ENOSPC, "No space left on device")

    with patch.object(files, "open_private", lambda path, mode: Cramped(really_open(path, mode).detach())):
        yield


def lock_held(home):
    home.mkdir(exist_ok=True)
    return FileLock(home / "lock")


class Killed(BaseException):
    """Stands for a kill: no code of the app's catches it."""
