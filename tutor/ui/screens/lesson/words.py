"""What a page has said so far, as lines."""

import re
from collections.abc import Sequence

from rich.text import Text

from tutor.practice.lessons.page_walk import Said, Voice
from tutor.ui.text import wrap

_LEADS = {
    Voice.PRAISES: ("✓ ", "good"),
    Voice.REVEALS: ("→ ", "accent"),
    Voice.CORRECTS: ("↳ ", "warn"),
    Voice.HINTS: ("? ", "warn"),
}
_STYLES = {Voice.ASKS: "strong", Voice.PRAISES: "good", Voice.REVEALS: "accent", Voice.CORRECTS: "warn"}


def blocks_of(said: Sequence[Said], width: int, *, newest: int = 0, airy: bool) -> list[list[Text]]:
    """The lines of each thing said. Those before `newest` have been read already, so they are quieter."""
    gap, blocks = [Text()] * airy, []
    for index, (voice, text) in enumerate(said):
        style = "muted" if index < newest and voice is not Voice.PRAISES else _STYLES.get(voice, "")
        lead = Text(*_LEADS[voice]) if voice in _LEADS else Text()
        paragraphs = (_paragraph(each, width, style, lead) for each in text.strip("\n").split("\n\n"))
        blocks.append([line for paragraph in paragraphs for line in paragraph + gap])
    return blocks


def ending_in_view(blocks: Sequence[list[Text]], height: int) -> list[Text]:
    """All the lines, padded so that the view of their end begins with a whole block. The rest are a scroll away."""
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
