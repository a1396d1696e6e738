"""The bars above and below every screen."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Footer

from tutor.ui.text import spread

_MENU = Binding("slash", "command_palette", key_display="/")
_ROOM_FOR_THE_MENU = 8  # columns, beside those of its key; it stands at the footer's right end


def header(trail: Sequence[str], status: Text, width: int) -> Text:
    """Where the trail is too long, its oldest steps go."""
    crumbs = [Text("nn-tutor", "lit"), *(Text(name, "muted") for name in trail[:-1]), *map(Text, trail[-1:])]
    while crumbs[1:] and sum(crumb.cell_len + 3 for crumb in crumbs) + status.cell_len > width + 1:
        del crumbs[0]
    return spread(Text.assemble((" › ", "muted")).join(crumbs), status, width)


class KeyFooter(Footer):
    """Textual's footer, with only the keys that fit whole. The menu and the help have the rest."""

    def __init__(self) -> None:
        super().__init__(compact=True, classes="-compact")
        self._shown: object = None

    def compose(self) -> ComposeResult:
        if not (keys := list(super().compose())):
            return
        menu = [keys.pop()] if keys[-1].has_class("-command-palette") else []
        widths = [len(f"{key} {does}  ") for key, does in self._labels()]
        room = self.app.size.width - _ROOM_FOR_THE_MENU - len(self.app.get_key_display(_MENU))
        while sum(widths) > room:
            spare = -2 if keys[2:] else -1  # the last is the way back
            del keys[spare], widths[spare]
        for key in keys + menu:
            yield key.add_class("-compact", update=False)  # or each is styled twice, before and after it gets this

    def bindings_changed(self, screen: Screen[object]) -> None:
        """Making its keys again is slow, so it is done only when they differ."""
        if screen is not self.app.screen:
            return
        state = self._labels(), self.app.get_key_display(_MENU), self.app.size.width
        if state != self._shown:
            self._shown = state
            super().bindings_changed(screen)

    def _labels(self) -> list[tuple[str, str]]:
        labels: dict[str, tuple[str, str]] = {}
        for _, binding, *_ in self.screen.active_bindings.values():
            if binding.show:
                labels.setdefault(binding.action, (self.app.get_key_display(binding), binding.description))
        return list(labels.values())
