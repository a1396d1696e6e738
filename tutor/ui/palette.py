"""Colours, by the role that they play. Screens name roles, never colours."""

from functools import cache

from rich.console import Console
from rich.style import Style
from rich.theme import Theme

# The shades of a picture's regions: the two sides of a boundary, and a loss from low to high.
POSITIVE, NEGATIVE = "positive", "negative"
HEIGHTS = ("height-1", "height-2", "height-3", "height-4", "height-5")
# Each side again, in shades that grow stronger away from the boundary.
POSITIVES, NEGATIVES = (POSITIVE, "positive-2", "positive-3"), (NEGATIVE, "negative-2", "negative-3")
THIRDS = ("third", "third-2", "third-3")  # likewise, for a third class
NEUTRAL = "neutral"  # on a boundary, where no class leads
_SHADES = (POSITIVE, NEGATIVE, *HEIGHTS, *POSITIVES[1:], *NEGATIVES[1:], *THIRDS, NEUTRAL)
_INKS = ("", "strong", "muted", "faint", "accent", "lit", "warn", "good", "bad")  # these may be written on a shade


def on_shade(role: str, shade: str) -> str:
    """Returns the role of text, or of a half block, that has `shade` behind it."""
    return f"{role or 'text'} on {shade}"


def styles_of_roles(name: str) -> dict[str, Style]:
    colours, *shading = PALETTES[name]
    shades = " ".join(shading).split()
    paper, bar, ink, muted, faint, accent, good, bad, warn = colours.split()
    roles = {
        "page": f"{ink} on {paper}",
        "bar": f"on {bar}",
        "strong": "bold",
        "muted": muted,
        "faint": faint,
        "hint": "dim" if muted == "none" else muted,  # words in an empty field, which must not look typed
        "accent": accent,
        "lit": f"bold {accent}",
        "wanted": f"bold reverse {accent}",
        "cursor": f"reverse {accent}",
        "good": good,
        "bad": bad,
        "warn": warn,
        **dict(zip(_SHADES, shades, strict=True)),
    }
    return {role: Style.parse(style) for role, style in roles.items()}


@cache
def palette(name: str) -> Theme:
    """Returns a style for each role, and for each role on each shade.

    That makes hundreds of styles, so only the palette in use is made.
    """
    styles = styles_of_roles(name)
    for shade in _SHADES:
        behind = Style(bgcolor=styles[shade].color)
        for role in (*_INKS, *_SHADES):
            styles[on_shade(role, shade)] = behind + styles.get(role)
    return Theme(styles, inherit=False)


COLOUR_SYSTEM = Console(force_terminal=True).color_system

_DARK = (
    "#161a22 #222835 #dde2ec #939db3 #535d74 #72b8f5 #8ccf9a #f28b8b #e8c273",
    "#182f5a #502f18 #2464a8 #1f4c80 #1c3a5e #1b2a40 #181e2a #1d4377 #235a9a #683c18 #834917",
    "#173a2a #1b4f34 #1f663f #232833",
)
_DARK_IN_256 = (  # the nearest of 256 colours to a blue-grey is navy or teal, and to a brown it is red
    "#1c1c1c #303030 #e4e4e4 #a8a8a8 #626262 #87afff #87d787 #ff8787 #d7af5f",
    "#005f87 #875f00 #005faf #005f87 #00005f #303030 #262626 #005faf #005fd7 #af5f00 #d75f00",
    "#005f5f #005f00 #008700 #303030",
)
PALETTES: dict[str, tuple[str, ...]] = {  # the colours of the roles, and then those of the shades
    "dark": _DARK_IN_256 if COLOUR_SYSTEM == "256" else _DARK,
    "light": (
        "#fbfaf7 #ebe9e3 #22262e #5f6775 #a3a8b2 #125fb0 #22763a #b8302f #8a5f00",
        "#d3e5f8 #fbe5cb #8dbbec #b0d0f3 #cbe0f7 #e2edf9 #f2f5f9 #b7d4f4 #9ac3ef #f8d4aa #f4c186",
        "#dcf0dc #c0e4c3 #a2d6a9 #efede8",
    ),
    # The terminal's own colours, for 16 colours or none. Pictures shade with characters here.
    "terminal": ("default default default none dim cyan green red yellow", "default " * len(_SHADES)),
}
