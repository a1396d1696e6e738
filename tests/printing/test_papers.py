"""A mock paper is the one that `exam` sets, and the sheet of mistakes follows the notebook."""

import re

import pytest

from tests.support.pdfs import squashed
from tutor import texts
from tutor.engine.suspects import exposes
from tutor.practice.codes.finding import find
from tutor.store.events import NotebookNotes


@pytest.mark.parametrize(
    "options", [("--preset", "long"), ("--preset", "real-gate"), ("--topics", "graphs,softmax", "--questions", 7)]
)
def test_it_has_the_questions_and_the_key_that_exam_prints(printed, cli, options):
    pdf, paper = printed("paper", "--seed", 5, *options), cli("exam", "--json", "--seed", 5, *options)[1]
    assert list(pdf.faults()) == []
    assert f"{paper['marks']} marks in all. Allow {round(paper['minutes'])} minutes" in pdf.pages[0]
    for question, page, key in zip(paper["questions"], pdf.items(pdf.questions), pdf.items(pdf.key), strict=True):
        said = re.search(r"Key (.*)", key)[1].strip().replace("−", "-")
        if question["type"] == "NAT":
            ends = said.split(" to ")
            assert [float(ends[0]), float(ends[-1])] == question["key"]
        else:
            assert said.split(", ") == question["key"]
        for letter, option in zip("ABCD", question["options"], strict=False):
            if re.fullmatch(r"[\w .,−]+", option, re.ASCII):
                assert letter + squashed(option) in squashed(page)
        assert all(number in page for number in re.findall(r"\d+\.\d+", question["stem"]))
        assert "✓" not in page and "Key" not in page and "It is true" not in page


def test_each_copy_is_another_paper_with_the_same_marks(printed):
    pdf = printed("paper", "--preset", "sprint", "--copies", 3)
    assert len(set(pdf.codes)) == 15
    assert len(set(re.findall(r"Copy \d · (Paper \w+)", pdf.questions))) == 3
    assert len(set(re.findall(r"for (\d+) marks", pdf.questions))) == 1


def make_mistakes(session, skill, mistake, times):
    for seed in range(times):
        session.begin(session.draw(skill, seed), level="steps")
        session.run.record("1", NotebookNotes({mistake: "It was said."}), None)


def test_the_commonest_mistakes_come_with_their_cures_and_with_problems_that_expose_them(printed, session):
    made = {
        "bias-dropped": ("forward.relu", 1),
        "weight-dropped": ("backprop.chain", 3),
        "ascent": ("descent.function", 2),
    }
    for mistake, (skill, times) in made.items():
        make_mistakes(session, skill, mistake, times)
    pdf = printed("mistakes", "--count", 2, "--seed", 1)
    assert list(pdf.faults()) == []
    for mistake, code, page in zip(["weight-dropped", "ascent"], pdf.codes, pdf.items(pdf.questions), strict=True):
        assert squashed(texts.cure(mistake)) in squashed(page) and f"Made {made[mistake][1]} times" in page
        assert exposes(find(code, session.store).what.sheet, mistake)
    assert printed("mistakes", "--count", 2, "--seed", 1).codes == pdf.codes


def test_an_empty_notebook_prints_nothing(cli, tmp_path):
    status, _, errors = cli("print", "mistakes")
    assert (status, list(tmp_path.glob("*.pdf"))) == (2, [])
    assert "no mistakes yet" in errors
