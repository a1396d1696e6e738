"""Questions name their symbols and leave room for a figure, and hints and messages are whole sentences."""

import re
from functools import cache

import pytest

from tests.support.sheets import CASES, SKILLS, WORKED_SKILLS, case
from tests.support.wording import unnamed_symbols
from tutor import texts
from tutor.engine.answers import Choice
from tutor.ui.text import worded

SEEDS = 12
MOST_ROWS = {44: 7, 78: 4}  # by the width of a question at 46×24 and at 80×24; a whole network needs the rest
ONE_ROW_MORE = ("optimisers.adam",)  # its rule has five formulas, and its figure is only a table and a curve


@cache
def sheets_of(skill):
    return [SKILLS[skill].draw(seed)[1] for seed in range(SEEDS)]


def is_in_sentences(text):
    """Each starts with a capital word or the learner's value, and the last has its stop. None is glued on by a ;"""
    sentences = re.split(r"(?<=[.?]) ", text)
    starts_well = all(re.match(r"[A-Z][a-z]|A |I |X(N?OR) |\{value\} ", sentence) for sentence in sentences)
    return starts_well and text.endswith((".", "?")) and ";" not in text


@pytest.mark.parametrize(
    ("question", "unnamed"),
    [
        ("L = |y − t|, t = 1, λ = 0.4. Find J.", ["λ", "t", "L", "J", "y"]),
        ("Take η = 1. It is the learning rate.", ["η"]),
        ("The learning rate is η = 1, and that isn't large.", []),
    ],
)
def test_a_symbol_with_no_name_is_noticed(question, unnamed):
    assert unnamed_symbols(question) == unnamed


@pytest.mark.parametrize("text", ["η = 1.", "Add them", "Add ηtx to w; b stays fixed.", "Add them. z is left."])
def test_a_fragment_is_noticed(text):
    assert not is_in_sentences(text)


@pytest.mark.parametrize("skill", WORKED_SKILLS)
def test_a_question_is_in_sentences_and_names_its_symbols(skill):
    for sheet in sheets_of(skill):
        assert unnamed_symbols(sheet.question) == [], sheet.question
        assert is_in_sentences(sheet.question), sheet.question


@pytest.mark.parametrize("path", sorted(CASES.glob("*.toml")), ids=lambda path: path.stem)
def test_a_problem_from_a_file_is_in_sentences_and_names_its_symbols(path):
    question = case(path.stem).question
    assert (unnamed_symbols(question), is_in_sentences(question)) == ([], True), question


@pytest.mark.parametrize("skill", WORKED_SKILLS)
def test_a_question_leaves_room_for_its_figure(skill):
    for sheet in sheets_of(skill):
        for width, most in MOST_ROWS.items():
            assert len(worded(sheet.setting, sheet.task, width)) <= most + (skill in ONE_ROW_MORE), sheet.question


@pytest.mark.parametrize("skill", WORKED_SKILLS)
def test_clues_and_reasons_are_in_sentences(skill):
    for step in (step for sheet in sheets_of(skill) for step in sheet.covered):
        reasons = step.answer.reasons if isinstance(step.answer, Choice) else ()
        assert [text for text in (*step.clues, *reasons) if not is_in_sentences(text)] == []


def test_hints_mistakes_and_takeaways_are_in_sentences():
    said = [*texts.ideas().values(), *filter(None, (texts.skill(skill).takeaway for skill in SKILLS))]
    for mistake in texts.mistakes().values():
        said += [mistake.says, mistake.cure, *mistake.cases.values(), *mistake.cures.values()]
    assert [text for text in said if not is_in_sentences(text)] == []
