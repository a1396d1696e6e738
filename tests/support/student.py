"""Drives the app without a terminal, and reads its screen as text."""

from contextlib import asynccontextmanager

from textual import events

from tests.support.sheets import CASES, SKILLS
from tutor.practice.problem import load
from tutor.ui.app import TutorApp
from tutor.ui.page import Stack
from tutor.ui.screens.drill import DrillPage
from tutor.ui.screens.home import HomePage

NAMED_KEYS = {"\r": "enter", "\t": "tab", "\b": "backspace", "?": "question_mark", "\x1b": "escape"}


class Student:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def sees(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def reads(self):
        """The screen as running text."""
        return " ".join(self.sees.split())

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


@asynccontextmanager
async def student_at(session, *pages, size=(80, 24)):
    """At home, or at pages over it; each is made from the stack."""
    stack = Stack(session)
    stack.open(HomePage(stack), *(page(stack) for page in pages))
    async with TutorApp(stack).run_test(size=size) as pilot:
        await pilot.pause()
        yield Student(pilot)


def student_drilling(session, what, seed=None, level="steps"):
    """`what` is a skill, a case's name, or a problem file's whole path without its suffix."""
    session.fixed_level = level
    if what in SKILLS:
        session.practise(what, seed)
    else:
        session.begin(load(f"{CASES / what}.toml"))
    return student_at(session, DrillPage)
