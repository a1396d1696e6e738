"""Textual's themes, which colour its widgets. They take their colours from the palettes, which colour our text."""

import os
from dataclasses import replace

from textual.theme import BUILTIN_THEMES, Theme

from tutor.ui.palette import COLOUR_SYSTEM, styles_of_roles

NAMES = {"dark": "dark", "light": "light", "terminal": "your terminal's own"}


def to_begin_with(chosen: str) -> str:
    """Returns the theme that the learner chose, unless the terminal has too few colours for it."""
    if os.environ.get("NO_COLOR") or COLOUR_SYSTEM not in ("256", "truecolor"):
        return "terminal"
    return chosen if chosen in NAMES else "dark"


def _in_true_colour(name: str) -> Theme:
    styles = styles_of_roles(name)

    def colour(role: str, *, behind: bool = False) -> str:
        found = styles[role].bgcolor if behind else styles[role].color
        assert found
        return found.get_truecolor().hex

    paper = colour("page", behind=True)
    bar = colour("bar", behind=True)
    accent = colour("accent")
    return Theme(
        name,
        primary=accent,
        accent=accent,
        foreground=colour("page"),
        background=paper,
        surface=paper,
        panel=bar,
        success=colour("good"),
        warning=colour("warn"),
        error=colour("bad"),
        dark=name == "dark",
        variables=_variables(paper, bar, colour("page"), colour("muted"), colour("faint"), accent),
    )


def _of_the_terminal() -> Theme:
    """Returns the theme for 16 colours or none. It uses reverse or dim text where it has no colour."""
    stock, plain = BUILTIN_THEMES["ansi-dark"], "ansi_default"
    variables = _variables(plain, plain, plain, plain, "ansi_bright_black", "ansi_cyan")
    variables |= {"input-cursor-background": plain, "input-cursor-foreground": plain}
    variables |= {"input-cursor-text-style": "reverse"}
    selection = {key: value for key, value in stock.variables.items() if "selection" in key or key.startswith("ansi")}
    return replace(stock, name="terminal", primary="ansi_cyan", accent="ansi_cyan", variables=variables | selection)


def _variables(paper: str, bar: str, ink: str, muted: str, faint: str, accent: str) -> dict[str, str]:
    return {
        "muted": muted,
        "faint": faint,
        "footer-background": bar,
        "footer-key-foreground": accent,
        "footer-description-foreground": muted,
        "input-cursor-background": accent,
        "input-cursor-foreground": paper,
        "input-cursor-text-style": "none",
        "input-selection-background": faint,
        "input-selection-foreground": ink,
        "screen-selection-background": accent,
        "screen-selection-foreground": paper,
        "scrollbar": faint,
        "scrollbar-hover": muted,
        "scrollbar-active": accent,
        "scrollbar-background": paper,
        "scrollbar-background-hover": paper,
        "scrollbar-background-active": paper,
    }


THEMES = {"dark": _in_true_colour("dark"), "light": _in_true_colour("light"), "terminal": _of_the_terminal()}
