"""Cuts the terminal's input into whole characters, escape sequences and pastes, however the link divided it."""

import re
from codecs import getincrementaldecoder

ESC = "\x1b"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"

_SEQUENCE = re.compile(
    r"""\x1b(?:
        \[M...                                  # the oldest form of mouse report
      | \[\[[A-E]                               # F1 to F5 on the Linux console
      | \[\d{1,2}\$                             # Shift and a key in rxvt
      | \[\?[\d;]{1,64}\$y                      # a report on a mode
      | \[(?![M\[])[<?>]?[-\d;:]{0,64}[@-~]     # most keys and reports
      | O\d?[A-FHMPQRSXa-dj-y]                  # F1 to F4, and the arrows and keypad in application mode
    )""",
    re.VERBOSE | re.DOTALL,
)
_START_OF_SEQUENCE = re.compile(r"\x1b(?:\[M.{0,2}|\[\[|\[[<?>]?[-\d;:]{0,64}\$?|O\d?)?", re.DOTALL)
_START_OF_REPORT = re.compile(r"\x1b\[[<?][-\d;]*")  # nobody types this
_REST_OF_SEQUENCE = re.compile(r"\[(?:<|[A-DFHIOZ]|\d+[;~u])|O[A-D]")


class Splitter:
    def __init__(self) -> None:
        self.unfinished = ""  # the start of a sequence or of a paste, whose rest may be on its way
        self._decode = getincrementaldecoder("utf-8")(errors="replace").decode
        self._after_return = False
        self._gave_up_on_escape = False

    def feed(self, data: bytes) -> list[str]:
        text = self._decode(data)
        if self._gave_up_on_escape and _REST_OF_SEQUENCE.match(text):
            text = ESC + text  # the Esc cannot be taken back, but the rest need not be typed
        self._gave_up_on_escape = False
        return self._split(self.unfinished + text, more_may_come=True)

    def give_up(self) -> list[str]:
        """The rest is not coming, so take what is unfinished as it stands."""
        self._gave_up_on_escape = self.unfinished == ESC
        return self._split(self.unfinished, more_may_come=False)

    def _split(self, text: str, more_may_come: bool) -> list[str]:
        pieces = []
        start = 0
        while start < len(text) and (end := _end_of_piece(text, start, more_may_come)):
            piece, start = text[start:end], end
            # Enter is LF if it was typed before the app took the terminal, and some clients send CR LF.
            if piece != "\n":
                pieces.append(piece)
            elif not self._after_return:
                pieces.append("\r")
            self._after_return = piece == "\r"
        self.unfinished = text[start:]
        return pieces


def _end_of_piece(text: str, start: int, more_may_come: bool) -> int | None:
    """Returns where the piece that begins at `start` ends, or None if it is unfinished."""
    if text.startswith(PASTE_START, start):
        if (end := text.find(PASTE_END, start)) >= 0:
            return end + len(PASTE_END)
        return None if more_may_come else len(text)
    if whole := _SEQUENCE.match(text, start):
        return whole.end()
    if more_may_come and _START_OF_SEQUENCE.fullmatch(text, start):
        return None
    broken = _START_OF_REPORT.match(text, start)
    return broken.end() if broken else start + 1  # an ESC that starts no sequence is the Esc key
