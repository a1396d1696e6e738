"""A drill's screen at each step, without the app."""

import re
from types import SimpleNamespace

from tutor.engine.answers import Choice
from tutor.engine.figures import Beside, Matrices, Network, Plot, Table, Tiers
from tutor.practice.drill import Drill
from tutor.store.drills import Work
from tutor.ui.page import Stack
from tutor.ui.screens.drill import DrillPage

NOTHING_TYPED = SimpleNamespace(half_typed=SimpleNamespace(at=lambda _: ""))


def pages(problem, size, hints=0, level="steps"):
    """The body of the screen before each step, then at the end."""
    drill, width, height = Drill(problem, Work(level)), size[0] - 2, size[1] - 2
    page = DrillPage(Stack(SimpleNamespace(drill=drill, seconds=0, moved_to=None, run=NOTHING_TYPED)))
    while True:
        for _ in range(hints if drill.step else 0):
            drill.hint()
        lines = [line.plain.rstrip() for line in page.body(width, height)]
        assert len(lines) <= height, "\n".join(lines)
        assert max(map(len, lines)) <= width, "\n".join(lines)
        yield drill, "\n".join(lines)
        if not drill.step:
            return
        assert (
            drill.submit(drill.earned.working.text(drill.step, drill.sheet.value(drill.step)))[0].mark.verdict
            == "right"
        )


def has_figure(drill, text):
    """All that the sheet's figure has: a network's cards, a table's rule, each plot's axes."""
    figure = drill.sheet.figure(drill.step.scene)
    parts = figure.figures if isinstance(figure, Beside) else [figure] if figure else []
    marks = {Network: "[╭┏]", Matrices: "┌", Tiers: "[○●]", Plot: "[│┼├┴╰]", Table: r"\n.* {2,}\S"}
    return all(re.search(marks[type(part)], text.split("\n──")[0]) for part in parts)


def assert_solvable(drill, text):
    assert re.search(f"▸ {re.escape(drill.step.symbol)}(, …)? =", text)
    words = " ".join(text.split())
    for said in (
        drill.sheet.question,
        drill.step.meaning * (len(drill.pending) == 1),
        *(drill.step.answer.options if isinstance(drill.step.answer, Choice) else ()),
    ):
        assert " ".join(said.split()) in words, f"{said} is cut off in\n{text}"
    board = re.split(r"\n [✓▸]", text)[0]  # not the working, which scrolls away
    numbers = re.findall(r"−?\d+(?:\.\d+)?(?:e−?\d+)?", board)
    for id in drill.in_play()[1]:
        assert drill.earned.shown(id) in numbers or (
            " " in drill.earned.shown(id) and drill.earned.shown(id) in board
        ), f"{id} is missing from\n{text}"
