"""Runs the app in a real terminal, which may be signalled, send stray bytes or disappear."""

import os
import select
import sys
from asyncio import get_running_loop
from codecs import getincrementaldecoder
from collections.abc import Sequence
from functools import partial
from signal import SIGTERM
from threading import Thread
from typing import Any

from rich.console import RenderableType
from textual.screen import Screen
from textual.strip import Strip

from tutor.ui.app import TutorApp
from tutor.ui.page import Stack


class _TerminalApp(TutorApp):
    _sent: Sequence[list[Strip]] = ()  # the whole screen, if that was the last thing sent

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        """Textual sends its first screen three times over, and has no setting for it."""
        if renderable is not None and not self._batch_count:
            whole = [list(row) for row in getattr(renderable, "strips", ())]  # a partial update has none
            if whole and whole == self._sent:
                renderable = None
            self._sent = whole
        super()._display(screen, renderable)

    def on_mount(self) -> None:
        if sys.platform != "win32":  # leaving by the app's own exit restores the terminal
            get_running_loop().add_signal_handler(SIGTERM, lambda: self.exit(return_code=128 + SIGTERM))


def run(stack: Stack) -> int:
    if sys.platform == "linux":  # elsewhere poll does not work on terminals
        Thread(target=_end_with_the_terminal, daemon=True).start()
    if sys.platform != "win32":
        _tolerate_stray_bytes()
    _read_the_keypad()
    app = _TerminalApp(stack)
    app.run()
    return app.return_code or 0


def _read_the_keypad() -> None:
    """Textual gives the keypad's keys no text under the kitty protocol, and has no public table of keys."""
    from textual._ansi_sequences import ANSI_SEQUENCES_KEYS

    table: Any = ANSI_SEQUENCES_KEYS
    table.update({"\x1bOl": ",", "\x1bOX": "="})
    moves = [f"\x1b[{end}" for end in ("D", "C", "A", "B", "5~", "6~", "H", "F", "2~", "3~")]
    for code, usual in enumerate([*"0123456789./*-+\r=,", *moves], start=57399):
        for locks in ("", ";1", ";65", ";129", ";193"):
            table[f"\x1b[{code}{locks}u"] = table.get(usual, usual)


def _tolerate_stray_bytes() -> None:
    """Textual decodes input strictly, and has no setting for it: one Latin-1 key would end the app."""
    from textual.drivers import linux_driver

    vars(linux_driver)["getincrementaldecoder"] = lambda name: partial(getincrementaldecoder(name), errors="replace")


def _end_with_the_terminal() -> None:
    """Where no SIGHUP comes, Textual spins for ever and an exam's clock runs on. All is saved already."""
    watch = select.poll()
    watch.register(sys.stdin.fileno(), 0)  # a hang-up is reported whatever is asked for
    watch.poll()
    os._exit(1)
