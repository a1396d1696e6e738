"""The terminal itself: its settings, its size, and the bytes to and from it."""

import os
import signal
import termios
import tty
from contextlib import suppress
from typing import Any

INPUT, _OUTPUT = 0, 1  # not standard error, which may have been sent elsewhere

_ALTERNATE_SCREEN, _MARKED_PASTES, _CURSOR, _WRAPPING = 1049, 2004, 25, 7
_MOUSE_PRESSES, _MOUSE_DRAGS, _MOUSE_IN_DECIMAL = 1000, 1002, 1006
# Focus reports are not asked for: Textual would drop a paste that is dragged in from another window.
_MODES_ON = [_ALTERNATE_SCREEN, _MARKED_PASTES, _MOUSE_PRESSES, _MOUSE_DRAGS, _MOUSE_IN_DECIMAL]
_MODES_OFF = [_CURSOR, _WRAPPING]


class Device:
    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self._settings_before: list[Any] | None = None  # None while the terminal is the shell's

    def take(self) -> None:
        """Sets the terminal up for the app.

        It is safe to repeat this, as after SIGSTOP, when the shell may have changed anything.
        """
        with suppress(termios.error):  # the terminal has gone, and the next read will say so
            termios.tcdrain(INPUT)  # in the background, this waits for `fg`
            settings = termios.tcgetattr(INPUT)
            self._settings_before = self._settings_before or termios.tcgetattr(INPUT)
            settings[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
            settings[tty.IFLAG] &= ~(termios.IXON | termios.IXOFF | termios.ICRNL | termios.INLCR | termios.IGNCR)
            settings[tty.CC][termios.VMIN] = 1
            termios.tcsetattr(INPUT, termios.TCSANOW, settings)  # this keeps what has been typed already
        os.set_blocking(_OUTPUT, True)  # an earlier program may have left it otherwise
        self.write(_switch(on=_MODES_ON, off=_MODES_OFF))

    def give_back(self) -> None:
        self.write(_switch(on=_MODES_OFF, off=_MODES_ON))
        if self._settings_before:
            with suppress(termios.error):
                termios.tcflush(INPUT, termios.TCIFLUSH)  # what was meant for the app must not reach the shell
                termios.tcsetattr(INPUT, termios.TCSANOW, self._settings_before)
        self._settings_before = None

    def read(self) -> bytes:
        """Gives nothing if the terminal has gone, and then makes sure of a SIGHUP."""
        with suppress(OSError):
            if data := os.read(INPUT, 1 << 16):
                return data
        signal.raise_signal(signal.SIGHUP)
        return b""

    def write(self, text: str) -> None:
        data = text.encode(self._encoding, errors="replace")
        with suppress(OSError):
            while data and self._settings_before:
                data = data[os.write(_OUTPUT, data) :]

    def size(self) -> tuple[int, int]:
        try:
            columns, rows = os.get_terminal_size(_OUTPUT)
        except OSError:
            columns = rows = 0
        return columns or 80, rows or 24


def _switch(on: list[int], off: list[int]) -> str:
    return "".join([f"\x1b[?{mode}h" for mode in on] + [f"\x1b[?{mode}l" for mode in off])
