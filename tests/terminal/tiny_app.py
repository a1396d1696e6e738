"""A small Textual app that writes the input it gets to a file, one event on each line."""

import os
import sys
import time
from pathlib import Path

from textual import events
from textual.app import App
from textual.screen import Screen
from textual.widgets import Static

from tutor.ui.terminal import meaning, reader, running


def note(line):
    with Path(os.environ["EVENTS"]).open("a", encoding="utf-8") as file:
        print(line, file=file)


class Page(Screen):
    def __init__(self, word):
        super().__init__()
        self.word = word

    def compose(self):
        yield Static("\n".join(f"{self.word} {row:02} " + self.word * 8 for row in range(23)))
        yield Static("the last row, with a count of 0", id="count")


class TinyApp(App, inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    count = 0

    def get_default_screen(self):
        return Page("first")

    async def on_event(self, event):
        match event:
            case events.Key():
                note(event.character if event.is_printable else event.key)
                self.obey(event.key)
            case events.Paste():
                note(f"paste {event.text!r}")
            case events.MouseEvent():
                note(f"{type(event).__name__} {event.x} {event.y}")
            case _:
                await super().on_event(event)

    def obey(self, key):
        match key:
            case "ctrl+n":
                self.push_screen(Page("other"))
            case "ctrl+p":
                self.pop_screen()
            case "ctrl+k":
                self.count += 1
                self.screen.query_one("#count").update(f"the last row, with a count of {self.count}")
            case "ctrl+b":
                meaning.usual_form = None  # breaks the reading of the next key
            case "ctrl+s":
                time.sleep(60)  # stuck
            case "ctrl+q":
                self.exit()


def save():
    note("saving")
    time.sleep(0.3)
    note("saved")


if __name__ == "__main__":
    reader.SECONDS_FOR_THE_REST = running.SECONDS_TO_EXIT = 1  # to keep the tests short
    sys.exit(running.run_app(TinyApp(), save))
