"""Joins a Textual app to a Unix terminal. Everything here runs on the app's own event loop.

Textual's own driver draws on standard error, asks for every movement of the mouse, and has no way to change its parser.
"""

import os
import signal
import sys
import traceback
from asyncio import TimerHandle, get_running_loop
from collections.abc import Callable
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.message import Message

from tutor.ui.terminal.device import INPUT, Device
from tutor.ui.terminal.painter import Painter
from tutor.ui.terminal.reader import ASK_STATUS, Reader

_ASK_ABOUT_WHOLE_FRAMES = "\x1b[?2026$p"  # if the terminal can show a frame all at once, Textual has it do so


class TerminalDriver(Driver):
    def __init__(self, app: App[Any], *, debug: bool = False, mouse: bool = True, size: object = None) -> None:
        self.app = app
        self.loop = get_running_loop()
        self._device = Device(sys.stdout.encoding)
        self._reader, self._painter = Reader(), Painter(*self._device.size())
        self._deadline: TimerHandle | None = None
        self._handlers = {signal.SIGWINCH: self._repaint, signal.SIGTSTP: self._suspend, signal.SIGCONT: self._resume}
        super().__init__(app, debug=debug, mouse=mouse, size=self._device.size())

    def start_application_mode(self) -> None:
        for number, handler in self._handlers.items():
            self.loop.add_signal_handler(number, handler)
        self._device.take()
        self._device.write(ASK_STATUS)
        if os.environ.get("TERM_PROGRAM") != "Apple_Terminal":  # it would print the question's last letter
            self._device.write(_ASK_ABOUT_WHOLE_FRAMES)
        self.loop.add_reader(INPUT, self._deliver, self._read)
        self._measure()

    def write(self, data: str) -> None:
        self._device.write(self._painter.changes(data))

    def disable_input(self) -> None:
        self.loop.remove_reader(INPUT)
        self._wait_for_the_rest(None)

    def stop_application_mode(self) -> None:
        self.disable_input()
        self._device.give_back()

    def close(self) -> None:
        for number in self._handlers:
            self.loop.remove_signal_handler(number)

    def _read(self) -> list[Message]:
        data = self._device.read()
        if not data:
            self.disable_input()
            return []
        found = self._reader.feed(data)
        self._device.write(self._reader.question())
        self._wait_for_the_rest(self._reader.patience)
        return found

    def _wait_for_the_rest(self, seconds: float | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        if seconds:
            self._deadline = self.loop.call_later(seconds, self._deliver, self._reader.give_up)

    def _deliver(self, source: Callable[[], list[Message]]) -> None:
        try:
            for event in source():
                self.process_message(event)
        except Exception:  # the loop would only log it, and carry on
            self.disable_input()
            self.app.exit(return_code=1, message=traceback.format_exc())

    def _measure(self) -> None:
        size = self._device.size()
        self._painter = Painter(*size)  # the terminal may have lost any cell
        self.process_message(events.Resize.from_dimensions(size, None))

    def _repaint(self) -> None:
        self._measure()
        self.app.refresh()  # Textual does nothing by itself if the size is back to what it was

    def _suspend(self) -> None:
        self.stop_application_mode()
        signal.raise_signal(signal.SIGSTOP)

    def _resume(self) -> None:
        if self.app.return_code is None:  # a shell also wakes a suspended job in order to end it
            self.start_application_mode()
            self.app.refresh()
