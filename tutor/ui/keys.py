"""A key's action and its place in the footer, declared together so that the footer shows what works."""

from collections.abc import Callable
from typing import NamedTuple


class Key(NamedTuple):
    names: str  # Textual's names, apart by spaces
    does: str  # for the footer; empty to leave it out
    action: Callable[[], object]  # may return something to await
    label: str = ""

    @property
    def name(self) -> str:
        return self.names.split()[0]

    @property
    def shown(self) -> str:
        return self.label or {"question_mark": "?", "escape": "esc"}.get(self.name, self.name.replace("ctrl+", "^"))


HELP = [
    (
        "In a drill",
        [
            ("enter", "Check your answer. After the last step, start the next problem"),
            ("?", "A hint: the idea, the formula, its numbers, then the worked line"),
            ("tab", "Switch between the diagram and all of your working"),
            ("↑", "Bring back what you last typed"),
            ("ctrl+l", "The level: example, steps, layers, or just the answer"),
            ("ctrl+f", "This topic's formulas"),
            ("ctrl+n", "Give this problem up for a new one (ctrl+r starts it again)"),
        ],
    ),
    (
        "Everywhere",
        [
            ("↑ ↓  1–9", "Move through a list, or choose by its key; a click works too"),
            ("esc", "Go back. Every step is saved, so nothing is lost"),
            ("ctrl+t", "Change colours: dark, light, or your terminal's own"),
            ("ctrl+c", "Quit"),
        ],
    ),
    (
        "Answers and marks",
        [
            ("type", "0.622   -1/4   2*1.5-1   1/(1+e^-0.5)   -ln(0.6)   tanh(0.3)"),
            ("✓  ≈  ✗", "Right; close, but give more digits (costs nothing); wrong"),
            ("○ ◐ ● ! ★", "A skill: new, begun, exam-ready; due; set in a real paper"),
        ],
    ),
]

EXAM_HELP = [
    (
        "In a paper (the clock is still running)",
        [
            ("A to D", "Choose an option; in an MSQ, again to drop it. Or click it"),
            ("enter", "Save & Next. A response counts as soon as it is given"),
            ("ctrl+r", "Mark for Review & Next"),
            ("ctrl+x", "Clear Response"),
            ("↑ ↓", "The previous question, or the next"),
            ("ctrl+o", "Go to a question by its number. Or click it in the palette"),
            ("ctrl+k", "The calculator. Enter keeps its result as m"),
            ("ctrl+s", "Submit the paper"),
            ("esc", "Pause: the clock stops, and the result says so"),
        ],
    ),
    (
        "The palette",
        [
            ("·", "Not visited"),
            ("○  ●", "Not answered; answered"),
            ("◇  ◆", "Marked for review; answered and marked, which is scored"),
        ],
    ),
]
