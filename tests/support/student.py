"""Drives the app without a terminal, and reads its screen as text."""

from textual import events

NAMED_KEYS = {"\r": "enter", "\t": "tab", "\b": "backspace", "?": "question_mark", "\x1b": "escape"}


class Student:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def sees(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def types(self, text, *then):
        """All at once, as keys arrive over a slow link."""
        keys = [(NAMED_KEYS.get(character, character), character) for character in text]
        for key, character in keys + [(key, None) for key in then]:
            self.app.post_message(events.Key(key, character))
        await self.pilot.pause()

    async def clicks(self, text):
        y, line = next((y, line) for y, line in enumerate(self.sees.splitlines()) if text in line)
        self.app.post_message(events.MouseDown(None, line.index(text), y, 0, 0, 1, False, False, False))
        await self.pilot.pause()
