"""The layer beneath the app: it turns bytes into events, and looks after the terminal from start to end."""

from collections.abc import Callable

from tutor.ui.app import TutorApp
from tutor.ui.page import Stack
from tutor.ui.terminal.running import run_app


def run(stack: Stack, on_hang_up: Callable[[], object] | None = None) -> int:
    return run_app(TutorApp(stack), on_hang_up)
