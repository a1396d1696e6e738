"""Drives the app through Textual's Pilot, and reads its screen as text."""

import asyncio
from contextlib import asynccontextmanager, suppress

from textual import events
from textual.css.stylesheet import Stylesheet
from textual.geometry import Size
from textual.keys import REPLACED_KEYS, key_to_character

from tests.support.sheets import CASES, SKILLS
from tutor.practice.problem import load
from tutor.ui.app import TutorApp
from tutor.ui.screens.drill import DrillScreen
from tutor.ui.screens.home import HomeScreen

PHONE, USUAL, WIDE = SIZES = [(46, 24), (80, 24), (160, 45)]
NAMED_KEYS = {
    "\r": "enter",
    "\t": "tab",
    "\b": "backspace",
    "\x1b": "escape",
    "?": "question_mark",
    "!": "exclamation_mark",
    "/": "slash",
    " ": "space",
}


def _share_parsed_styles():
    """Textual parses every style sheet again for each app, and the tests start hundreds of apps."""
    parse, parsed = Stylesheet._parse_rules, {}

    def parse_once(stylesheet, *args, **kwargs):
        key = (args, tuple(kwargs.items()), tuple(stylesheet._variables.items()))
        if key not in parsed:
            parsed[key] = parse(stylesheet, *args, **kwargs)
        return parsed[key]

    Stylesheet._parse_rules = parse_once


_share_parsed_styles()


class Student:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self._mouse_time = 0

    @property
    def strips(self):
        update = self.app.screen._compositor.render_update(full=True, screen_stack=self.app._background_screens)
        return [[segment for strip in row for segment in strip] for row in update.strips]

    @property
    def sees(self):
        return "\n".join("".join(segment.text for segment in row) for row in self.strips)

    @property
    def reads(self):
        """The screen as running text."""
        return " ".join(self.sees.split())

    async def types(self, text, *then):
        """The text all at once, as it arrives over a slow link; then keys by name."""
        for character in text:
            self.app.post_message(events.Key(NAMED_KEYS.get(character, character), character))
        await self.presses(*then)

    async def presses(self, *keys):
        """Keys by name, each after the one before it is drawn. Pilot's own `press` sleeps for 40 ms at each key."""
        for number, key in enumerate(keys):
            if number:
                await self._has_dealt_with_input()
                await self.pilot.pause(0)  # which lays out the screen
            character = key_to_character(REPLACED_KEYS.get(key, key))
            self.app.post_message(events.Key(NAMED_KEYS.get(key, key), character))
        await self.waits()

    async def presses_at_once(self, *keys):
        """Keys by name, as they come when one is held down."""
        for key in keys:
            self.app.post_message(events.Key(key, None))
        await self.waits()

    async def pastes(self, text):
        self.app.post_message(events.Paste(text))
        await self.waits()

    def finds(self, text):
        """The column and row at which it stands."""
        found = [(line.index(text), y) for y, line in enumerate(self.sees.splitlines()) if text in line]
        assert found, f"never saw {text!r} in:\n{self.sees}"
        return found[0]

    async def clicks(self, text, button=1):
        """By way of the app's queue, as a terminal's click comes. Pilot's own click goes round that."""
        for kind in (events.MouseDown, events.MouseUp):
            self.mouse(kind, *self.finds(text), button)
        await self.waits()

    def mouse(self, kind, x, y, button=0, pause=1):
        """`pause` is the seconds that seem to have passed since the mouse was last used."""
        event = kind(None, x, y, 0, 0, button, False, False, False, screen_x=x, screen_y=y)
        event.time = self._mouse_time = self._mouse_time + pause
        self.app.post_message(event)

    async def resizes(self, width, height):
        size = self.app._driver._size = Size(width, height)
        self.app.post_message(events.Resize(size, size))
        await self.pilot.pause(0)
        while self.app._resize_timer:  # Textual waits a moment for the next size
            await asyncio.sleep(0.002)
        await self.waits()

    async def waits(self):
        """Until all input has had its effects, and the screen has been laid out and has stopped changing."""
        seen, calm = None, 0
        while calm < 2 and await self._has_dealt_with_input():
            seen, before = self.sees, seen
            has_work_left = self.app.screen._callbacks  # such as a scroll that waits for the next paint
            calm = calm + 1 if seen == before and not has_work_left else 0

    async def _has_dealt_with_input(self):
        """Waits until all input has had its effects. Returns False if the app has ended."""
        while True:
            await self.pilot.pause(0)
            if self.app.return_code is not None:
                return False
            with suppress(TimeoutError):  # the input may have ended the app
                await asyncio.wait_for(self.app.wait_for_input(), 0.2)
                await self.app.animator.wait_until_complete()  # Textual's own scrolling keys go through its animator
                return True


@asynccontextmanager
async def student_at(session, *screens, size=USUAL):
    """At home, or at screens over it. Each is given as a function that makes it."""
    async with TutorApp(session, HomeScreen, *screens).run_test(size=size) as pilot:
        student = Student(pilot)
        await student.waits()
        yield student


def student_drilling(session, what, seed=None, level="steps", size=USUAL):
    """`what` is a skill, a case's name, or a problem file's whole path without its suffix."""
    session.fixed_level = level
    if what in SKILLS:
        session.practise(what, seed)
    else:
        session.begin(load(f"{CASES / what}.toml"))
    return student_at(session, DrillScreen, size=size)
