"""What the full-screen commands share."""

from __future__ import annotations

import os
import select
import sys
from collections.abc import Awaitable, Callable
from random import Random
from threading import Thread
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
    from tutor.ui.app import TutorApp

    if sys.platform == "linux":  # elsewhere poll does not work on terminals
        Thread(target=_end_with_the_terminal, daemon=True).start()
    app = TutorApp(session, first)
    app.run()
    return app.return_code or 0


def _end_with_the_terminal() -> None:
    """Where no SIGHUP comes, Textual spins for ever and an exam's clock runs on. All is saved already."""
    watch = select.poll()
    watch.register(sys.stdin.fileno(), 0)  # a hang-up is reported whatever is asked for
    watch.poll()
    os._exit(1)
