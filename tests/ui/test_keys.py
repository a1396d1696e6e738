"""Every screen, held to the same rules about keys."""

import re
from random import Random

import pytest
from rich.style import Style
from tutor.ui.frame import Frame
from tutor.ui.page import Stack

from tests.support.student import student_at
from tutor import texts
from tutor.practice.exam import held
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting
from tutor.ui.screens.home import HomePage

ROUTES = {  # from home, with a mistake in the notebook and a paper behind the learner
    "topic": "8",
    "past papers": "p",
    "lesson": "8l",
    "drill": "83",
    "concepts": "87",
    "review": "r",
    "notebook": "n",
    "aimed drill": "n\r",
    "find the error": "nf",
    "progress": "s",
    "exam date": "sd",
    "exams": "e",
    "custom paper": "e6",
    "paper": "e1",
    "result": "e\t\r",
    "going over": "e\t\r\r",
    "my problems": "m",
    "form": "m1",
    "problem": "m\t\r",
    "check": "m\t\r1",
    "own drill": "m\t\r2",
    "ask for": "m\t\r3",
    "solution": "m\t\r4",
}


@pytest.fixture
def session(session):
    session.practise("forward.relu", seed=1)
    first = session.drill.step
    session.submit(str(first.mistakes[0].formula.evaluate(session.drill.sheet.exact.__getitem__)))
    session.skip()
    Sitting.open(session, Plan(questions=3, seed=1)).submit()
    return session


async def follow(student, route):
    """A tab in a route stands for ↑, which reaches a list's last row."""
    for key in route:
        await (student.types("", "up") if key == "\t" else student.types(key))


@pytest.mark.parametrize("size", [(80, 24), (72, 22)])
@pytest.mark.parametrize("route", ROUTES.values(), ids=ROUTES)
async def test_help_lists_what_the_footer_shows_and_escape_leads_home(session, route, size):
    async with student_at(session, size=size) as student:
        await follow(student, route)
        page, footer = student.app.stack.top, student.sees.splitlines()[-1]
        assert re.search(r"\^g help +esc \w+ *$", footer)
        await student.types("", "ctrl+g")
        for shown in re.findall(r"(?:^ | {2,})(\S+) \S", footer):
            assert re.search(rf"^ +{re.escape(shown)}  ", student.sees, re.MULTILINE), shown
        await student.types("\x1b")
        assert student.app.stack.top is page
        await student.types("\x1b" * 4)
        assert "Topics ─" in student.sees


async def test_a_key_has_one_meaning(session):
    labels = {}
    async with student_at(session) as student:
        for route in ROUTES.values():
            await follow(student, route)
            for key in student.app._frame.keys():  # noqa: SIM118
                if key.does and (len(key.name) == 1 or "+" in key.name):
                    labels.setdefault(key.name, set()).add(key.does)
            await student.types("\x1b" * 4)
            if paper := held.unfinished_paper(session.store):
                held.abandon(session.store, paper)
    assert {name for name in labels if "+" in name} <= set(texts.help().keys)
    differing = {name: each for name, each in labels.items() if len(each) > 1}
    assert differing == {"ctrl+r": {"again", "drill it"}, "ctrl+s": {"save", "submit"}}


def mash(session, clock, seed, presses):
    """Keys that work now, clicks and stray text, at random. Gives each screen that results, and its size."""
    rng, stack = Random(seed), Stack(session)
    stack.open(HomePage(stack))
    frame, size = (
        Frame(stack, quit=lambda: None, next_palette=lambda: None),
        rng.choice([(80, 24), (72, 22), (120, 40)]),
    )
    for _ in range(presses):
        lines = frame.draw(*size)
        yield lines, size
        metas = [span.style.meta for line in lines for span in line.spans if isinstance(span.style, Style)]
        if (luck := rng.random()) < 0.2:
            frame.paste(
                rng.choice(["1", "-0.5", "2-2-1", "1 2; 3 4", "a", "b, c", "1, 0", "[/", "w^2", "0\n1\n2", "1e999"])
            )
            frame.press("enter")
        elif luck < 0.3:
            frame.click(rng.choice(metas))
        else:
            frame.press(rng.choice(rng.choice(frame.keys()).names.split()))
        clock.advance(seconds=rng.choice([0, 1, 9]))
        stack.tick()


@pytest.mark.parametrize("seed", range(6))
def test_no_run_of_keys_breaks_a_screen(session, clock, seed):
    for lines, (width, height) in mash(session, clock, seed, 150):
        assert len(lines) == height
        assert max(len(line.plain.rstrip()) for line in lines) <= width
