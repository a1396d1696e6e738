"""Every part of every question can be read, at every size."""

import pytest

from tests.support.exams import paper_for, sheet_of
from tests.support.papers_on_screen import LEAST, WIDEST, student_sitting
from tests.support.student import SIZES, USUAL, WIDE
from tutor import plain
from tutor.practice.exam.held import unfinished_paper
from tutor.practice.exam.stems import Stem
from tutor.ui.ascii import respelt, usable
from tutor.ui.widgets.question import Printed

SHEETS = [(41, 15), (43, 18), (77, 18), (101, 36), (128, 41)]  # the room that a question has, from LEAST to WIDEST


def squeezed(text):
    return "".join(text.split())


def missing_from(lines, question):
    """The words, options and numbers that it needs and that these lines lack."""
    text, sheet = squeezed("".join(lines)), sheet_of(question)
    needs = {id for step in sheet.behind(map(sheet.find, question.steps)) for id in step.formula.needs}
    stem = Stem(question)
    numbers = [sheet.givens[id] for id in needs & set(sheet.givens) - stem.needs.stated]
    parts = [stem.words, stem.task, question.kind, *stem.options, *numbers]
    return [part for part in parts if squeezed(part) not in text]


@pytest.mark.parametrize("seed", range(6))
def test_a_question_has_all_that_it_needs_and_is_never_too_wide(seed):
    for question in paper_for(seed, questions=30).questions:
        printed = Printed(question)
        for width, height in SHEETS:
            lines = [line.plain.rstrip() for line in printed.whole([], width, height)]
            assert max(map(len, lines)) <= width, "\n".join(lines)
            assert missing_from(lines, question) == [], "\n".join(lines)
            assert len(lines) <= height or width < 72, "\n".join(lines)


@pytest.mark.parametrize("seed", range(2))
def test_a_question_still_fits_when_it_is_spelt_in_ascii(seed, monkeypatch):
    monkeypatch.setenv(plain.SETTING, "1")
    for question in paper_for(seed, questions=30).questions:
        printed = Printed(question)
        for width, height in SHEETS:
            for line in printed.whole([], usable(width), height):
                spelt = "".join(respelt(line.plain.ljust(width))).rstrip()
                assert (spelt.isascii(), len(spelt) <= width) == (True, True), spelt


@pytest.mark.parametrize("size", [LEAST, *SIZES, WIDEST])
async def test_each_question_can_be_read_on_the_screen_by_scrolling(session, size):
    async with student_sitting(session, size, seed=size[0], questions=30 if size == LEAST else 10) as student:
        sheet = student.app.screen.query_one("#sheet")

        def in_view():
            left, top, width, height = sheet.scrollable_content_region
            return [line[left : left + width] for line in student.sees.splitlines()[top : top + height]]

        for index, question in enumerate(unfinished_paper(session.store).questions):
            assert f"[○{index + 1}]" in student.sees
            lines = in_view()
            while "↓ more" in student.sees:
                await student.presses("down")
                lines.append(in_view()[-1])
            assert missing_from(lines, question) == [], "\n".join(lines)
            await student.types("\t")


async def test_space_reads_on_and_then_goes_back_to_the_top(session):
    plan = {"questions": 3, "sources": ["backprop.concepts"]}
    async with student_sitting(session, LEAST, seed=11, **plan) as student:
        at_first, last_option = student.sees, paper_for(11, **plan).questions[0].options[-1].text
        assert ("↓ more" in at_first, last_option in student.reads) == (True, False)
        await student.presses("space")
        assert ("↓ more" in student.sees, last_option in student.reads) == (False, True)
        await student.presses("space")
        assert student.sees == at_first
        for size, is_cut_short in ((WIDE, False), (LEAST, True), (USUAL, False)):
            await student.resizes(*size)
            assert ("↓ more" in student.sees) == is_cut_short
