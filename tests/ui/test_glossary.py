"""The glossary, from the menu."""

import pytest

from tests.support.papers_on_screen import LEAST, ONE_NAT, student_sitting
from tests.support.student import SIZES, student_at, student_drilling
from tutor import texts
from tutor.ui.screens.glossary import GlossaryScreen
from tutor.ui.screens.lesson import LessonScreen


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_typing_narrows_the_list_and_the_arrows_choose(session, size):
    async with student_at(session, size=size) as student:
        await student.types("/glossary\r")
        assert f"{len(texts.glossary())} terms" in student.sees
        await student.types("regularization")
        assert ("▸ regularisation" in student.sees, "Anything that is done" in student.sees) == (True, True)
        await student.presses("down")
        assert ("▸ L2 penalty" in student.sees, "Anything that is done" in student.sees) == (True, False)
        await student.types("zz\r")
        assert ("No term matches" in student.sees, "enter lesson" in student.sees) == (True, False)


async def test_the_longest_meanings_fit_the_least_window(session):
    terms = texts.glossary()
    async with student_at(session, GlossaryScreen, size=LEAST) as student:
        for name in sorted(terms, key=lambda name: len(terms[name].means + terms[name].example))[-8:]:
            await student.presses("ctrl+u")
            await student.pastes(name)
            assert "".join(terms[name].example.split()) in "".join(student.sees.replace("│", "").split()), name


async def test_a_term_in_the_menu_opens_over_a_drill_and_leads_to_its_lesson(session):
    async with student_drilling(session, "chain-relu") as student:
        await student.types("1\r12")
        before = student.sees
        await student.types("//hyperplane\r")
        assert "▸ hyperplane" in student.sees
        await student.types("/eta\r")
        assert "▸ learning rate" in student.sees
        await student.types("\r")
        assert "The learning rate η" in student.reads and isinstance(student.app.screen, LessonScreen)
        await student.types("\x1b\x1b")
        assert student.sees == before


async def test_a_command_comes_before_a_term(session):
    async with student_at(session) as student:
        await student.types("/softmax\r")
        assert "Two classes" in student.sees


async def test_nothing_can_be_looked_up_in_a_paper(session):
    async with student_sitting(session, **ONE_NAT) as student:
        for under_the_help in (False, True):
            await student.presses(*["ctrl+g"] * under_the_help)
            for typed in ("glossary", "hyperplane"):
                await student.types(f"/{typed}")
                assert "nothing matches" in student.sees
                await student.types("\x1b")
