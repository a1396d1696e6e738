"""Turns input into events as it arrives, and decides how long to wait for the rest of a sequence.

The Esc key and the first byte of a sequence are the same, and on a slow link no delay tells them apart. So after an
unfinished sequence we ask the terminal for its status. Bytes arrive in order: if the reply comes next, it was the key.
"""

from textual.message import Message

from tutor.ui.terminal.meaning import Interpreter
from tutor.ui.terminal.splitter import ESC, PASTE_START, Splitter

ASK_STATUS, _STATUS_REPLY = "\x1b[5n", "\x1b[0n"
SECONDS_FOR_THE_REST = 5.0
_SECONDS_FOR_ESCAPE = 0.1  # in a terminal that does not reply


class Reader:
    def __init__(self) -> None:
        self._splitter, self._interpreter = Splitter(), Interpreter()
        self._terminal_replies = False
        self._reply_is_due = True  # the driver asks as it starts

    def feed(self, data: bytes) -> list[Message]:
        return self._events_for(self._splitter.feed(data))

    def give_up(self) -> list[Message]:
        self._terminal_replies = self._reply_is_due = False
        return self._events_for(self._splitter.give_up())

    def question(self) -> str:
        """Returns what to ask the terminal now, if anything.

        Only one question is out at a time, as replies get split too.
        """
        unfinished = self._splitter.unfinished
        if self._reply_is_due or not unfinished or unfinished.startswith(PASTE_START):
            return ""
        self._reply_is_due = True
        return ASK_STATUS

    @property
    def patience(self) -> float | None:
        """How many seconds to wait for more input before giving up, if anything is unfinished."""
        if self._splitter.unfinished == ESC and not self._terminal_replies:
            return _SECONDS_FOR_ESCAPE
        return SECONDS_FOR_THE_REST if self._splitter.unfinished else None

    def _events_for(self, pieces: list[str]) -> list[Message]:
        if any(_STATUS_REPLY in piece for piece in pieces):  # it can land inside a long paste
            self._terminal_replies, self._reply_is_due = True, False
            pieces = [piece.replace(_STATUS_REPLY, "") for piece in pieces]
        return [event for piece in pieces for event in self._interpreter.events_for(piece)]
