"""Colours, by the role that they play. Screens name roles, never colours."""

from rich.theme import Theme


def _palette(
    paper: str, bar: str, ink: str, muted: str, faint: str, accent: str, good: str, bad: str, warn: str
) -> Theme:
    return Theme(
        {
            "page": f"{ink} on {paper}",
            "bar": f"on {bar}",
            "strong": "bold",
            "muted": muted,
            "faint": faint,
            "accent": accent,
            "lit": f"bold {accent}",
            "wanted": f"bold reverse {accent}",
            "cursor": f"reverse {accent}",
            "good": good,
            "bad": bad,
            "warn": warn,
        },
        inherit=False,
    )


PALETTES = {
    "dark": _palette("#161a22", "#222835", "#dde2ec", "#939db3", "#535d74", "#72b8f5", "#8ccf9a", "#f28b8b", "#e8c273"),
    "light": _palette(
        "#fbfaf7", "#ebe9e3", "#22262e", "#5f6775", "#a3a8b2", "#125fb0", "#22763a", "#b8302f", "#8a5f00"
    ),
    # The terminal's own colours, for 16 colours or none.
    "terminal": _palette("default", "default", "default", "none", "dim", "cyan", "green", "red", "yellow"),
}
