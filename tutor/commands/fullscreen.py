"""What the full-screen commands share."""

from __future__ import annotations

import sys
from collections.abc import Awaitable, Callable
from random import Random
from typing import TYPE_CHECKING

from tutor.errors import InputError
from tutor.practice.session import Session
from tutor.store.folder import Store, default_folder

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp


def new_session() -> Session:
    return Session(Store(default_folder()), Random())


def require_terminal() -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("this needs a terminal. Over SSH, use ssh -t. solve and check work without one.")


def show(session: Session, first: Callable[[TutorApp], Awaitable[None]]) -> int:
    from tutor.ui.terminal import run

    return run(session, first)
