"""What the terminal can show, which decides how a picture is shaded."""

from enum import Enum, auto

from tutor import plain


class Medium(Enum):
    COLOUR = auto()  # regions are coloured, by half blocks
    BLOCKS = auto()  # there may be no colour at all, so regions are filled with block characters
    ASCII = auto()


_palette = "dark"


def use_palette(name: str) -> None:
    """Tells the pictures which of `palette.PALETTES` they will be shown in."""
    global _palette
    _palette = name


def medium() -> Medium:
    if plain.wanted():
        return Medium.ASCII
    return Medium.BLOCKS if _palette == "terminal" else Medium.COLOUR
