"""What the full-screen commands share."""

import sys
from random import Random

from tutor.commands.data import open_store
from tutor.errors import InputError
from tutor.practice.session import Session
from tutor.ui.page import Page, Stack
from tutor.ui.screens.home import HomePage


def new_stack() -> Stack:
    return Stack(Session(open_store(), Random()))


def require_terminal() -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("this needs a terminal. Over SSH, use ssh -t. solve and check work without one.")


def show(stack: Stack, *pages: Page) -> int:
    """The last of the pages, with the rest and home behind it."""
    from tutor.ui.terminal import run  # Textual is slow to load, so refusals come first

    stack.open(HomePage(stack), *pages)
    try:
        return run(stack)
    finally:
        if trouble := stack.session.store.close():
            raise InputError(f"your latest work could not be saved: {trouble}.")
