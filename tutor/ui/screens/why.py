"""The "Why?" screen, for any step of a drill or of a worked solution."""

from enum import Enum
from functools import cached_property, partial
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from tutor.engine.chain import Path
from tutor.engine.worksheet import Step
from tutor.practice.lessons.index import page_explaining
from tutor.practice.why import Page, Why
from tutor.ui.base import TutorScreen
from tutor.ui.medium import medium
from tutor.ui.screens import studying
from tutor.ui.text import centred_in_height, fitted, pickable, pressable, worded, wrap
from tutor.ui.widgets.formula_card import formula_card
from tutor.ui.widgets.lines import FittedLines, Lines, scroll_one_of
from tutor.ui.widgets.why import formula
from tutor.ui.widgets.why.figure import lit_figure
from tutor.ui.widgets.why.nudging import Nudging
from tutor.ui.widgets.why.paths import Paths

_ROWS_FOR_ALL_PARTS = 38  # in a wide terminal
_LEAST_FIGURE = 4  # rows


class Shows(Enum):
    PATHS = "path"
    NUDGE = "nudge"
    FORMULA = "formula"


class Part(NamedTuple):
    """One of the views that Enter goes through. A small screen has room for one at a time."""

    shows: Shows
    path: Path | None = None  # None for all of them


class _Explained:
    """A step's `Why`, with the parts that are slow to make, each made when it is first drawn."""

    def __init__(self, why: Why) -> None:
        self.why = why
        self.figures: dict[object, list[Text]] = {}

    @cached_property
    def paths(self) -> Paths | None:
        return Paths(self.why) if self.why.chain else None

    @cached_property
    def nudging(self) -> Nudging | None:
        return Nudging(self.why) if self.why.chain_has_numbers else None


class WhyScreen(TutorScreen):
    """Explains the steps of a worked solution, where every step is open."""

    own_styles = "why.tcss"
    guides = ("why", "figures")
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,exclamation_mark", "take_the_hint", "take the hint", tooltip="Open it, at the cost of a hint"),
        Binding("enter,tab", "next_part(1)", "more", tooltip="Go on to the next path, the nudge or the formula"),
        Binding("shift+tab", "next_part(-1)", show=False),
        Binding("right", "nudge(1)", "nudge", key_display="←→", tooltip="Move the value, and watch the loss move"),
        Binding("left", "nudge(-1)", show=False),
        Binding("up", "step_by(-1)", "step", key_display="↑↓", tooltip="Go to an earlier or a later step"),
        Binding("down", "step_by(1)", show=False),
        Binding("home", "step_by(-100000)", show=False),
        Binding("end", "step_by(100000)", show=False),
        Binding("question_mark", "show_the_value", "show value", tooltip="Take the last hint, which gives the value"),
        Binding("l", "lesson", "lesson", tooltip="Open the lesson page that explains this step"),
        Binding("f,ctrl+o", "find", "find a step", show=False, tooltip="Find a step by its symbol or meaning"),
        Binding("pageup", "scroll_by(-6)", "scroll up", show=False),
        Binding("pagedown,space", "scroll_by(6)", "scroll down", show=False),
    ]

    def __init__(self, page: Page, step: Step, topic: str) -> None:
        super().__init__()
        self._topic = topic
        self._turn_to(page, step)
        self._headline = Lines(self._draw_headline, "headline")
        self._tabs = Lines(self._draw_tabs, "tabs")
        self._picture = FittedLines(self._draw_picture, "picture")
        self._words = Lines(self._draw_words, "words")
        self._formula = Lines(self._draw_formula, "formula")
        self._nudge = FittedLines(self._draw_nudge, "nudge")
        self._steps = Lines(self._draw_steps, "steps")

    def body(self) -> ComposeResult:
        with Horizontal(classes="body"):
            with Vertical(classes="main"):
                yield self.pane(self._headline, "Why?")
                yield self._tabs
                yield self.pane(self._picture, "Diagram")
                yield self.pane(self._words, "", "active")
                yield Lines(self._draw_link, "link")
            with Vertical(classes="side wide-only"):
                yield self.pane(Lines(self._draw_question, "question"), "Question")
                yield self.pane(self._steps, "Steps")
                yield self.pane(Lines(partial(formula_card, self._topic, airy=True), "card"), "This topic's formulas")
                yield self.pane(self._formula, "The formula")
                yield self.pane(self._nudge, "Nudge it")

    def trail(self) -> list[str]:
        return ["Why?"]

    def topic(self) -> str:
        return self._topic

    def status(self) -> Text:
        return Text(f"step {self._numbers[self._why.step]:,} of {len(self._numbers):,}", "muted")

    def load(self) -> None:
        why = self._why
        self._at %= len(self._parts)
        self.set_class(self._has_all_parts, "all-parts")
        self.set_class(self._part.shows is Shows.NUDGE, "nudging")
        self.set_class(not why.sheet.figure(why.step.scene), "no-figure")
        self._retitle(self._words, "The chain rule" if self._part.shows is Shows.PATHS else "The formula")
        self._retitle(self._picture, "Nudge it" if self._part.shows is Shows.NUDGE else "Diagram")

    def _retitle(self, pane: Lines, title: str) -> None:
        if pane.border_title != title:
            self.pane(pane, title)

    def on_resize(self) -> None:
        if self._has_all_parts != self.has_class("all-parts"):
            self._at = 0
            self._show_the_change()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "take_the_hint" | "show_the_value":
                return False
            case "next_part":
                return len(self._parts) > 1
            case "nudge":
                return self._why.chain_has_numbers
            case "step_by" | "find":
                return len(self._numbers) > 1
        return True

    # What is on show

    def _turn_to(self, page: Page, step: Step) -> None:
        self._page = page
        self._numbers = {each: number for number, each in enumerate(page.steps, 1)}
        self._explained = _Explained(Why(page, step))
        self._at = 0
        self._link = page_explaining(self._why.idea_keys, self._topic)

    @property
    def _why(self) -> Why:
        return self._explained.why

    @property
    def _has_all_parts(self) -> bool:
        return self.is_wide and self.app.size.height >= _ROWS_FOR_ALL_PARTS and self._why.chain is not None

    @property
    def _parts(self) -> list[Part]:
        if not (paths := self._explained.paths):
            return [Part(Shows.FORMULA)]
        each = [Part(Shows.PATHS, path) for path in paths.listed]
        if self._has_all_parts:
            return [Part(Shows.PATHS), *(each if each[1:] else [])]
        return [*(each or [Part(Shows.PATHS)]), Part(Shows.NUDGE), Part(Shows.FORMULA)]

    @property
    def _part(self) -> Part:
        return self._parts[self._at % len(self._parts)]

    def _show_the_change(self) -> None:
        self.load()
        self.redraw()
        for pane in (self._words, self._picture, self._formula):
            pane.scroll_home(animate=False, immediate=True)

    # Keys

    def action_next_part(self, by: int) -> None:
        self._at += by
        self._show_the_change()

    def action_nudge(self, by: int) -> None:
        assert self._explained.nudging
        self._explained.nudging.move(by)
        if self._has_all_parts or self._part.shows is Shows.NUDGE:
            (self._nudge if self._has_all_parts else self._picture).redraw()
        else:
            self._at = self._parts.index(Part(Shows.NUDGE))
            self._show_the_change()

    def action_step_by(self, by: int) -> None:
        steps = self._page.steps
        self._go_to(steps[min(max(self._numbers[self._why.step] - 1 + by, 0), len(steps) - 1)].id)

    def action_find(self) -> None:
        from tutor.ui.screens.own.steps import StepChooser

        page = self._page
        self.app.push_screen(StepChooser("Find a step", page.sheet, self._why.step.id, self._go_to, steps=page.steps))

    def action_lesson(self) -> None:
        if self._link:
            studying.open_lesson(self.tutor, self._link.topic, self._link.page)
        else:
            studying.open_lesson(self.tutor, self._topic)

    def action_scroll_by(self, rows: int) -> None:
        scroll_one_of((self._words, self._picture, self._formula, self._nudge), rows)

    def on_lines_picked(self, event: Lines.Picked) -> None:
        """A click on a step's row gives its number, and one on a tab gives minus its place."""
        if event.target > 0:
            self._go_to(self._page.steps[event.target - 1].id)
        else:
            self._at = -event.target
            self._show_the_change()

    def _go_to(self, id: str) -> None:
        if id != self._why.step.id:
            self._turn_to(self._page, self._page.sheet.steps[id])
            self._show_the_change()

    # Drawing

    def _draw_headline(self, width: int) -> list[Text]:
        return formula.headline(self._why, width)

    def _draw_tabs(self, width: int) -> list[Text]:
        parts, line = self._parts, Text("── ", "faint")
        if len(parts) == 1 or self._has_all_parts:
            return []
        for place, part in enumerate(parts):
            name = part.shows.value
            if part.path and parts[1].path:
                name = f"{name} {place + 1}" if width >= 60 or not place else str(place + 1)
            line += pickable(Text(f" {name} ", "wanted" if place == self._at else "muted"), -place) + Text(" ")
        return [fitted(Text.assemble(line, ("─" * (width - line.cell_len), "faint")), width)]

    def _draw_picture(self, width: int, height: int) -> list[Text]:
        part, explained = self._part, self._explained
        if part.shows is Shows.NUDGE:
            return self._draw_nudge(width, height)
        if height < _LEAST_FIGURE:  # the words have taken its rows
            return []
        key = (self._at, self._has_all_parts, width, height, medium())
        if key not in explained.figures:
            paths = explained.paths.listed if explained.paths and part.shows is Shows.PATHS else []
            lines = lit_figure(self._why, [part.path] if part.path else paths, width, height)
            explained.figures[key] = centred_in_height(lines, height)
        return explained.figures[key]

    def _draw_words(self, width: int) -> list[Text]:
        part, paths = self._part, self._explained.paths
        if paths and part.shows is Shows.PATHS:
            return paths.all(width, part.path) if self._has_all_parts else paths.one(part.path, width)
        return self._draw_formula(width)

    def _draw_formula(self, width: int) -> list[Text]:
        return formula.in_full(
            self._why, self._numbers, width, airy=self.has_class("-tall") or self.has_class("no-figure")
        )

    def _draw_nudge(self, width: int, height: int) -> list[Text]:
        if nudging := self._explained.nudging:
            return nudging.lines(width, height)
        return wrap("A nudge would show values that you have not found yet. It opens when you have them.", width)

    def _draw_link(self, width: int) -> list[Text]:
        about = f"the lesson page “{self._link.title}”" if self._link else "this topic's lesson"
        said = f"Press l for {about}."
        if len(said) > width and self._link:
            said = f"Lesson (l): {self._link.title}"
        return [pressable(fitted(Text(said, "muted"), width), "l")]

    def _draw_question(self, width: int) -> list[Text]:
        return worded(self._page.sheet.setting, self._page.sheet.task, width)

    def _draw_steps(self, width: int) -> list[Text]:
        """Lists the steps round the one that is being explained."""
        height = self.app.size.height * 2 // 5  # the question and the formulas have the rest
        page, at = self._page, self._numbers[self._why.step] - 1
        first = max(min(at - height // 2, len(page.steps) - height), 0)
        steps = page.steps[first : first + height]
        values = [f"{step.symbol} = {page.shown(step.id) or '?'}" for step in steps]
        digits = len(str(first + len(steps)))
        column = min(max(map(len, values), default=0), width // 2)
        lines = []
        for number, (step, value) in enumerate(zip(steps, values, strict=True), first + 1):
            mark, style = ("▸", "lit") if number == at + 1 else (" ", "")
            line = Text.assemble((f"{mark} {number:{digits}}  ", "muted"), (f"{value:{column}}", style))
            lines.append(pickable(fitted(line + Text(f"  {step.meaning}", "muted"), width), number))
        return lines
