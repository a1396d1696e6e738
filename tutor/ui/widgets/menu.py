"""A list to choose from: Textual's `OptionList`, with rows that have a key, a title, a detail and a status."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from rich.text import Text
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tutor.ui.ascii import usable
from tutor.ui.text import blank_if, fitted, heading, spread, wrap
from tutor.ui.widgets.lines import painted

_LEAST_DETAIL = 32  # columns; with less room than this, details are left out unless all of them fit


class Item(NamedTuple):
    id: str
    title: str
    detail: str
    choose: Callable[[], object]
    status: Text = Text()
    key: str | None = None  # that chooses it; by default its number
    section: str | None = None  # the heading that it stands under


class _Row(Visual):
    """It is laid out for whatever width the list has, and only once it comes into view."""

    def __init__(self, menu: "Menu", draw: Callable[[int], list[Text]], height: Callable[[int], int]) -> None:
        self._menu, self._draw, self._height = menu, draw, height

    def render_strips(self, width: int, height: int | None, style: Style, options: RenderOptions) -> list[Strip]:
        return [painted(line, self._menu.app.console, style.rich_style, width) for line in self._draw(width)]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return self._height(width)


class Menu(OptionList):
    """Where a screen has several, the arrow keys run through them all as through one list.

    With `details_matter`, a detail that does not fit beside its title goes under it, and is not cut short.
    """

    def __init__(
        self, selected: str = "", *, details_matter: bool = False, title_column: int = 0, id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self.items: Sequence[Item] = ()
        self._first_choice, self.details_matter = selected, details_matter
        self._by_place: dict[int, Item] = {}  # among the options, some of which are headings
        self._by_key: dict[str, int] = {}
        self._least_title_column = self._title_column = title_column
        self._status_column = self._detail_column = 0
        self._has_gaps = False

    @property
    def selected(self) -> Item | None:
        return None if self.highlighted is None else self._by_place.get(self.highlighted)

    def leave_the_focus_to_a_box(self) -> None:
        """The list never takes the focus, but still shows its selected row. The screen passes the arrow keys on."""
        self.can_focus = False
        self.add_class("under-a-box")

    def fill(self, items: Sequence[Item]) -> None:
        """The same row stays selected, if it is still there."""
        selected = self.selected.id if self.selected else self._first_choice
        self.items = items
        self._by_place = {}
        self._by_key = {}
        self._title_column = max([self._least_title_column, *(len(item.title) + 2 for item in items if item.detail)])
        self._detail_column = max((len(item.detail) for item in items), default=0)
        self._status_column = max((item.status.cell_len for item in items), default=0)
        options, numbers, section = list[Option](), map(str, count(1)), None
        for item in items:
            if item.section not in (section, None):
                options.append(Option(self._heading(item.section or ""), disabled=True))
            section = item.section
            key = next(numbers) if item.key is None else item.key
            self._by_place[len(options)] = item
            if key:
                self._by_key[key] = len(options)
            options.append(Option(self._row(item, key, len(options))))
        self.set_options(options)
        self.select(selected)

    def select(self, id: str) -> None:
        places = (place for place, item in self._by_place.items() if item.id == id)
        self.highlighted = next(places, next(iter(self._by_place), None))

    def choose_by_key(self, character: str) -> bool:
        """Chooses the row that has this key, and returns whether there is one."""
        if character not in self._by_key:
            return False
        self.screen.set_focus(self)
        self.highlighted = self._by_key[character]
        self.action_select()
        return True

    def on_resize(self) -> None:
        """In a tall pane, a blank line parts the rows."""
        lines = sum(len(self._lines_of(item, "", False, self.size.width)) + 1 for item in self.items[:40])
        headings = len(self.options) - len(self.items)
        is_roomy = not self.styles.is_auto_height and lines + 2 * headings <= self.size.height + 1
        if is_roomy != self._has_gaps:
            self._has_gaps = is_roomy
            self.fill(self.items)

    def on_focus(self) -> None:
        self.refresh()

    def action_cursor_down(self) -> None:
        if not (self.highlighted == max(self._by_place, default=None) and self._go_to_neighbour(1)):
            super().action_cursor_down()

    def action_cursor_up(self) -> None:
        if not (self.highlighted == min(self._by_place, default=None) and self._go_to_neighbour(-1)):
            super().action_cursor_up()

    def action_page_down(self) -> None:
        if not (self.highlighted == max(self._by_place, default=None) and self._go_to_neighbour(1, wrap=False)):
            super().action_page_down()  # type: ignore[no-untyped-call]

    def action_page_up(self) -> None:
        if not (self.highlighted == min(self._by_place, default=None) and self._go_to_neighbour(-1, wrap=False)):
            super().action_page_up()  # type: ignore[no-untyped-call]

    def action_first(self) -> None:
        self._group()[0].enter_from_a_neighbour(1)

    def action_last(self) -> None:
        self._group()[-1].enter_from_a_neighbour(-1)

    def _group(self) -> list["Menu"]:
        return [menu for menu in self.screen.query(Menu) if menu.items and menu.display] or [self]

    def _go_to_neighbour(self, by: int, *, wrap: bool = True) -> bool:
        group = self._group()
        place = group.index(self) + by
        if not group[1:] or not (wrap or 0 <= place < len(group)):
            return False
        group[place % len(group)].enter_from_a_neighbour(by)
        return True

    def enter_from_a_neighbour(self, direction: int) -> None:
        """Selects the first row when going down, or the last row when going up."""
        places = self._by_place
        self.highlighted = min(places, default=None) if direction > 0 else max(places, default=None)
        if self.can_focus:
            self.screen.set_focus(self)

    def _heading(self, title: str) -> _Row:
        return _Row(
            self, lambda width: [heading(title, width), *blank_if(self._has_gaps)], lambda _: 2 if self._has_gaps else 1
        )

    def _row(self, item: Item, key: str, place: int) -> _Row:
        def draw(width: int) -> list[Text]:
            is_here = place == self.highlighted and (self.has_focus or not self.can_focus)
            lines = self._lines_of(item, key, is_here, width)
            has_a_gap_below = self._has_gaps and item is not self.items[-1]
            return [*lines, Text(style="page")] if has_a_gap_below else lines

        def height(width: int) -> int:
            return len(draw(width)) if self.details_matter or self._has_gaps else 1

        return _Row(self, draw, height)

    def _lines_of(self, item: Item, key: str, is_here: bool, width: int) -> list[Text]:
        width = usable(width)
        lead = Text.assemble(("▸ " if is_here else "  ", "lit"), (f"{key:3}" if self._by_key else "", "accent"))
        title = Text(item.title, "lit" if is_here else "strong")
        room = width - lead.cell_len - self._title_column - self._status_column - 2
        needed = self._detail_column if self.details_matter else min(self._detail_column, _LEAST_DETAIL)
        if item.detail and room >= needed:
            title = fitted(title, self._title_column, pad=True)
            left = Text.assemble(lead, title, (item.detail, "" if is_here else "muted"))
            return [spread(left, item.status, width - 1)]
        below = wrap(item.detail, width - 1, "muted", Text(" " * lead.cell_len)) if self.details_matter else []
        return [spread(Text.assemble(lead, title), item.status, width - 1), *below]
