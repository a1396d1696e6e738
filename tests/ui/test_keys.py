"""Every screen, held to the same rules about keys."""

import re
from random import Random

import pytest
from textual import events

from tests.support.student import PHONE, SIZES, student_at
from tutor import texts
from tutor.practice.exam import held
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting

ROUTES = {  # from home, with a mistake in the notebook and a paper behind the learner
    "topic": "9",
    "past papers": "p",
    "fixed set": "pg",
    "fixed drill": "pg1",
    "lesson": "1l",
    "end of a lesson": "1l\x0ey",
    "notes": "9n",
    "glossary": "/glossary\r",
    "drill": "93",
    "why": "93!\r",
    "concepts": "9c",
    "review": "r",
    "notebook": "n",
    "aimed drill": "n\r",
    "find the error": "nf",
    "progress": "s",
    "exam date": "sd",
    "plan": "t",
    "minutes": "tm",
    "all the formulas": "t/all the formulas\r",
    "goal": "sg",
    "placement": "/placement\r",
    "placement's summary": "/placement\r/finish\r",
    "exams": "e",
    "custom paper": "e6",
    "paper": "e1",
    "result": "e\t\r",
    "going over": "e\t\r\r",
    "lab": "l",
    "experiments": "le",
    "experiment": "leb",
    "by hand": "lh",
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
    named = {"\t": "up", "\x0e": "ctrl+n"}
    for keys in filter(None, re.split("([\t\x0e])", route)):
        await (student.presses(named[keys]) if keys in named else student.types(keys))


def our_bindings(student):
    """Those that work now, without the editing and scrolling keys that Textual gives to a widget."""
    screen = student.app.screen
    return {key: each.binding for key, each in screen.active_bindings.items() if each.node in (screen, student.app)}


@pytest.mark.parametrize("route", ROUTES.values(), ids=ROUTES)
async def test_a_screen_outlasts_any_resize_and_escape_then_leads_home(session, route):
    first = (80, 26)  # a list that has to scroll may come back at another row
    async with student_at(session, size=first) as student:
        await follow(student, route)
        screen, before = student.app.screen, student.reads
        for size in ((44, 20), (200, 50), (20, 5), first):
            await student.resizes(*size)
            assert ("needs 44×20" in student.reads) == (size == (20, 5))
        assert (student.app.screen, student.reads) == (screen, before)
        await student.types("\x1b" * 4)
        assert "Topics ─" in student.sees


@pytest.mark.parametrize("name", [name for name in ROUTES if name not in ("exam date", "minutes")])  # dialogs
async def test_the_help_and_the_menu_have_each_action_that_needs_ctrl(session, name):
    async with student_at(session, size=(PHONE[0], 60)) as student:
        await follow(student, ROUTES[name])
        screen, shown = student.app.screen, student.app.get_key_display
        with_ctrl = {shown(each) for key, each in our_bindings(student).items() if "ctrl" in key and each.description}
        with_ctrl -= {"/", "^q"}  # the menu itself; another key for quitting
        await student.presses("ctrl+g")
        assert [key for key in with_ctrl if not re.search(rf"^ +{re.escape(key)} ", student.sees, re.MULTILINE)] == []
        await student.types("\x1b")
        await student.clicks("/ menu")
        assert [key for key in with_ctrl if f" {key} " not in student.sees] == []
        await student.types("\x1b")
        assert student.app.screen is screen


async def test_a_key_has_one_meaning(session):
    labels = {}
    async with student_at(session) as student:
        for route in ROUTES.values():
            await follow(student, route)
            for key, binding in our_bindings(student).items():
                if binding.description and "ctrl" in key:
                    labels.setdefault(key, set()).add(binding.description)
            await student.types("\x1b" * 4)
            if paper := held.unfinished_paper(session.store):
                held.abandon(session.store, paper)
    assert set(labels) - set(texts.help().keys) == {"ctrl+p", "ctrl+q", "ctrl+home", "ctrl+end"}  # second keys
    assert {name: each for name, each in labels.items() if len(each) > 1} == {  # other words for the same thing
        "ctrl+n": {"skip", "skip the lesson"},
        "ctrl+o": {"find a row", "go to"},
        "ctrl+r": {"again", "drill it"},
        "ctrl+s": {"finish", "save", "start", "submit"},
        "ctrl+u": {"Clear Response", "clear this field"},
    }


PASTES = ["1", "-0.5", "2-2-1", "1 2; 3 4", "a", "b, c", "1, 0", "[/", "w^2", "0\n1\n2", "1e999"]
QUITS = {"q", "ctrl+c", "ctrl+q"}


async def do_something(student, rng):
    """A key that works now, a paste, a click or a resize."""
    width, height = student.app.size
    if (luck := rng.random()) < 0.2:
        await student.pastes(rng.choice(PASTES))
        await student.presses("enter")
    elif luck < 0.3:
        x, y = rng.randrange(width), rng.randrange(height - 1)  # the footer's keys are pressed below
        for kind in (events.MouseDown, events.MouseUp):
            student.mouse(kind, x, y, button=1)
        await student.waits()
    elif luck < 0.35:
        await student.resizes(*rng.choice([*SIZES, (44, 20), (110, 20)]))
    elif luck < 0.45:
        await student.types(rng.choice("123456789ymenspfrl"))
    else:
        await student.presses(rng.choice(sorted({*our_bindings(student), "down", "escape"} - QUITS)))


async def mash(session, clock, seed, presses):
    rng = Random(seed)
    async with student_at(session, size=rng.choice(SIZES)) as student:
        await follow(student, rng.choice(list(ROUTES.values())))
        for _ in range(presses):
            await do_something(student, rng)
            clock.advance(seconds=rng.choice([0, 1, 9]))
            if student.app.return_code == 0:  # the menu has a row for quitting
                return
            assert (student.app.return_code, "can't be opened" in student.sees) == (None, False)


@pytest.mark.parametrize("seed", range(3))
async def test_no_run_of_keys_breaks_a_screen(session, clock, seed):
    await mash(session, clock, seed, 80)
