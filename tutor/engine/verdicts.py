"""What can be said of a typed value."""

from enum import Enum, StrEnum, auto


class Verdict(StrEnum):
    RIGHT = auto()
    IMPRECISE = auto()
    CARRIED = auto()  # it is worked rightly from an earlier value that is wrong
    WRONG = auto()
    UNREADABLE = auto()

    @property
    def glyph(self) -> str:
        return _GLYPHS[self]


_GLYPHS = {
    Verdict.RIGHT: "✓",
    Verdict.IMPRECISE: "≈",
    Verdict.CARRIED: "↳",
    Verdict.WRONG: "✗",
    Verdict.UNREADABLE: "?",
}


class Doubt(Enum):
    """Why a value is imprecise."""

    READS_AS_ZERO = auto()
    READS_AS_OLD = auto()
    FEW_DIGITS = auto()
    MISTAKE_FITS = auto()
    DRIFTED = auto()
