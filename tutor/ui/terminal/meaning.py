"""Gives each whole piece of input its meaning, as Textual's events."""

from textual import events

# Textual's knowledge of what hundreds of sequences mean has no public name.
from textual._xterm_parser import XTermParser
from textual.message import Message

from tutor.ui.terminal.keypad import usual_form
from tutor.ui.terminal.splitter import ESC, PASTE_END, PASTE_START

_MOUSE_REPORT, _SIZE_REPORT = "\x1b[<", "\x1b[48;"
_LONGEST_SEQUENCE = 32  # the parser types out anything longer, as if it were keys


class Interpreter:
    def __init__(self) -> None:
        self._mouse = XTermParser()  # it remembers where the mouse was

    def events_for(self, piece: str) -> list[Message]:
        if piece.startswith(PASTE_START):
            return [events.Paste(piece.removeprefix(PASTE_START).removesuffix(PASTE_END).replace("\0", ""))]
        if piece.startswith(_MOUSE_REPORT):
            event = self._mouse.parse_mouse_code(piece)
            return [event] if event else []
        if piece.startswith(_SIZE_REPORT):  # never asked for, as SIGWINCH tells the size and this may say 0×0
            return []
        piece = usual_form(piece)
        if piece == ESC:
            return [events.Key("escape", ESC)]
        if not 0 < len(piece) <= _LONGEST_SEQUENCE:
            return []
        # A new parser each time, or a sequence that it does not know would swallow the next key.
        match list(XTermParser().feed(piece)):
            case [events.Key(key="escape"), events.Key(key=key)]:  # its way of saying Alt and an arrow
                return [events.Key(f"alt+{key}", None)]
            case found:
                return found
