"""What can be said of a typed value."""

from enum import Enum, StrEnum, auto


class Verdict(StrEnum):
    RIGHT = auto()
    IMPRECISE = auto()
    CARRIED = auto()
    WRONG = auto()
    UNREADABLE = auto()

    @property
    def glyph(self) -> str:
        return {"right": "✓", "imprecise": "≈", "carried": "↳", "wrong": "✗", "unreadable": "?"}[self]


class Doubt(Enum):
    """Why a value is imprecise."""

    READS_AS_ZERO = auto()
    READS_AS_OLD = auto()
    FEW_DIGITS = auto()
    MISTAKE_FITS = auto()
    DRIFTED = auto()
