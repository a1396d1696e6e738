"""What the learner acts on: the sliders or the options, and the lines that follow the values."""

from dataclasses import dataclass
from string import ascii_uppercase

from rich.text import Text
from textual import events
from textual.message import Message

from tutor.engine.numbers import show
from tutor.practice.lessons.page_walk import PageWalk, positions
from tutor.practice.lessons.pages import Choose, Move
from tutor.ui.text import pickable, wrap
from tutor.ui.widgets.lines import Lines
from tutor.ui.widgets.sliders import SliderRow, slider_lines


class Controls(Lines):
    ALLOW_SELECT = False  # a drag moves a slider

    @dataclass
    class Dragged(Message):
        target: int

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == 1 and "pick" in event.style.meta:
            self.post_message(self.Dragged(event.style.meta["pick"]))


def control_lines(walk: PageWalk, width: int) -> list[Text]:
    task = walk.task
    readouts = [line for text in walk.readouts() for line in wrap(text, width, "warn", Text("  "))]
    if isinstance(task, Move):
        return _sliders(walk, task, width) + readouts
    if isinstance(task, Choose) and not walk.task_is_done:
        return readouts + _options(walk, task, width)
    return readouts


def _sliders(walk: PageWalk, task: Move, width: int) -> list[Text]:
    rows = []
    widest = 0
    for name in task.move:
        stops, value = positions(walk.page, name), walk.values[name]
        rows.append(SliderRow(walk.page.sliders[name].symbol, show(value), stops.index(value), len(stops)))
        widest = max(widest, *(len(show(stop)) for stop in stops))
    return slider_lines(rows, walk.cursor, width, widest)


def _options(walk: PageWalk, task: Choose, width: int) -> list[Text]:
    lines = []
    for index, option in enumerate(task.options):
        is_chosen = index == walk.cursor
        lead = Text(f"{'▸' if is_chosen else ' '} {ascii_uppercase[index]}  ", "lit" if is_chosen else "accent")
        style = "strong" if is_chosen else ""
        if index in walk.ruled_out:
            style = "faint"
        lines += [pickable(line, index) for line in wrap(walk.values.fill(option.text), width, style, lead)]
    return lines
