"""What a page has said so far."""

import re
from collections.abc import Callable, Sequence

from rich.text import Text

from tutor.practice.lessons.page_walk import PageWalk, Said, Voice
from tutor.practice.lessons.pages import Choose
from tutor.ui.text import blank_if, wrap
from tutor.ui.widgets.lines import FittedLines

_LONGEST_LINE = 78  # columns; longer lines are hard to read
_LEADS = {
    Voice.PRAISES: ("✓ ", "good"),
    Voice.REVEALS: ("→ ", "accent"),
    Voice.CORRECTS: ("↳ ", "warn"),
    Voice.HINTS: ("? ", "warn"),
}
_STYLES = {Voice.ASKS: "strong", Voice.PRAISES: "good", Voice.REVEALS: "accent", Voice.CORRECTS: "warn"}


class Words(FittedLines):
    """It keeps what is unread in view, with as much of the rest as fits above it."""

    def __init__(self, page: Callable[[], PageWalk]) -> None:
        super().__init__(self._draw, "words")
        self._page = page

    def on_resize(self) -> None:
        self.show_its_end()

    def blocks(self, width: int, *, airy: bool = True) -> list[list[Text]]:
        page = self._page()
        return _blocks_of(_all_said(page), min(width, _LONGEST_LINE), newest=page.newest, airy=airy)

    def unread_rows(self, width: int, *, airy: bool) -> int:
        page = self._page()
        first = len(page.said) - 1 if page.aside else page.newest  # a reply needs only its question above it
        rows = sum(map(len, self.blocks(width, airy=airy)[first:]))
        return rows - 1 if airy else rows  # the blank line after the last block is not drawn

    def _draw(self, width: int, height: int) -> list[Text]:
        blocks = self.blocks(width, airy=self.unread_rows(width, airy=True) <= height)
        if self._page().aside:  # one who is stuck needs as much of the page as fits, and above all its formula
            blocks = [[line for block in blocks for line in block]]
        return _ending_in_view(blocks, height)


def _all_said(page: PageWalk) -> list[Said]:
    """Returns what the page has said, with a word on the next key where that is not obvious."""
    if aside := page.aside:
        enter_shows = aside.voice is Voice.HINTS and not isinstance(page.task, Choose)
        return [*page.said, aside._replace(text=f"{aside.text} Press Enter to be shown.") if enter_shows else aside]
    return [*page.said, Said(Voice.REVEALS, "Press x to try this in the lab.")] if page.offers_the_lab else page.said


def _blocks_of(said: Sequence[Said], width: int, *, newest: int, airy: bool) -> list[list[Text]]:
    """Returns the lines of each thing said. Those before `newest` have been read already, so they are quieter."""
    gap = blank_if(airy)
    blocks = []
    for index, (voice, text) in enumerate(said):
        style = "muted" if index < newest and voice is not Voice.PRAISES else _STYLES.get(voice, "")
        lead = Text(*_LEADS[voice]) if voice in _LEADS else Text()
        if voice is Voice.CORRECTS:  # it may quote what was typed, in which a star is only a star
            paragraphs = [wrap(text, width, style, lead)]
        else:
            paragraphs = [_paragraph(each, width, style, lead) for each in text.strip("\n").split("\n\n")]
        blocks.append([line for paragraph in paragraphs for line in paragraph + gap])
    return blocks


def _ending_in_view(blocks: Sequence[list[Text]], height: int) -> list[Text]:
    """Pads the lines so that the view of their end begins with a whole block. The rest are a scroll away."""
    lines = [line for block in blocks for line in block]
    while lines and not lines[-1]:
        lines.pop()
    shown = len(lines)
    for block in blocks[:-1]:
        if shown <= height:
            break
        shown -= len(block)
    return lines + [Text()] * (height - shown if shown < len(lines) else 0)


def _paragraph(text: str, width: int, style: str, lead: Text) -> list[Text]:
    """Indented lines are formulas, which keep their own rows."""
    if text.startswith("    "):
        rows = (wrap(row.strip(), width, "accent", Text("  ")) for row in text.splitlines())
        return [line for row in rows for line in row]
    text = " ".join(text.split())
    lines = wrap(text.replace("*", ""), width, style, lead)
    _light_the_terms(lines, text, len(lead))
    return lines


def _light_the_terms(lines: Sequence[Text], text: str, indent: int) -> None:
    """A new term is written between stars. Wrapping changes only spaces, so it is found by counting what is not."""
    places = [(line, at) for line in lines for at, each in enumerate(line.plain) if at >= indent and each != " "]
    count = 0
    for index, part in enumerate(re.sub(r"\s", "", text).split("*")):
        if index % 2:
            for line, at in places[count : count + len(part)]:
                line.stylize("lit", at, at + 1)
        count += len(part)
