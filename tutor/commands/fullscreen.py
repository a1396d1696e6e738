"""What the full-screen commands share."""

import gc
import sys
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

from tutor.commands.data import open_store
from tutor.errors import InputError
from tutor.practice.session import Session

if TYPE_CHECKING:  # Textual is slow to load, so each command makes its refusals first
    from tutor.ui.base import TutorScreen


def new_session() -> Session:
    gc.disable()  # until the first screen is drawn; starting makes many objects and almost no garbage
    return Session(open_store(), Random())


def require_terminal() -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("this needs a terminal. Over SSH, use ssh -t. solve and check work without one.")


def show(session: Session, *screens: "Callable[[], TutorScreen]") -> int:
    """Runs the app on the last of the screens, with the others and home behind it. Returns the exit status."""
    from tutor.ui.app import TutorApp
    from tutor.ui.screens.home import HomeScreen
    from tutor.ui.terminal.running import run_app

    try:
        return run_app(TutorApp(session, HomeScreen, *screens), on_hang_up=session.store.close)
    finally:
        if trouble := session.store.close():
            raise InputError(f"your latest work could not be saved: {trouble}.")
