"""A screen, as a plain object that gives lines of text; and the stack of those that are open."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from tutor.practice.session import Session
from tutor.ui.keys import Action, Key
from tutor.ui.widgets.answer_box import AnswerBox


class Page:
    widest = 96  # of the body, which is centred in a wider terminal
    leaving = "back"  # what Esc does; empty where there is no way back
    guides: Sequence[str] = ()  # the sections of content/help.toml that explain it
    has_maths = True  # which takes more room in ASCII
    is_timed = False

    def __init__(self, stack: Stack) -> None:
        self.stack, self.session = stack, stack.session

    def load(self) -> None:
        """Called whenever it comes to the top, as what it shows may have changed."""

    def trail(self) -> list[str]:
        """What it adds to the header."""
        return []

    def status(self) -> Text:
        return Text()

    def topic(self) -> str | None:
        """Whose formulas go with it."""
        return None

    def body(self, width: int, height: int) -> list[Text]:
        raise NotImplementedError

    def keys(self) -> list[Key]:
        """Its own, most needed first. The frame adds those that all pages share."""
        raise NotImplementedError

    def back(self) -> None:
        self.stack.close()

    def box(self) -> AnswerBox | None:
        """Where typing goes now."""
        return None

    def typed(self, key: str, character: str | None) -> None:
        """A key that `keys` doesn't name."""
        if box := self.box():
            box.press(key, character)

    def pasted(self, text: str) -> None:
        if box := self.box():
            box.insert(text.strip())

    def picked(self, target: int) -> None:
        """A click on text that was made `pickable`."""

    def note_input(self) -> None:
        """Called before each key, paste or click, for as long as it is open, even under another page."""

    def keep_half_typed(self) -> None:
        """Called after each, so that what is in its box outlasts a dropped link."""

    def tick(self) -> bool:
        """Called often while it is open, if it is timed. Gives whether what it shows has changed."""
        return False


class Confirmation(NamedTuple):
    question: str
    does: str
    action: Action


class Stack:
    """Esc closes the top page, so every way back is the way that was come."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.pages: list[Page] = []
        self.confirming: Confirmation | None = None

    @property
    def top(self) -> Page:
        return self.pages[-1]

    @property
    def is_timed(self) -> bool:
        return any(page.is_timed for page in self.pages)

    def open(self, *pages: Page) -> None:
        self.pages += pages
        self.confirming = None
        self.top.load()

    def close(self, page: Page | None = None, *, then: Page | None = None) -> None:
        """The top page, or `page` with any that lie over it."""
        del self.pages[self.pages.index(page or self.top) :]
        self.open(*[then] if then else [])

    def confirm(self, question: str, does: str, action: Action) -> None:
        self.confirming = Confirmation(question, does, action)

    def tick(self) -> bool:
        return any(page.tick() for page in self.pages if page.is_timed)
