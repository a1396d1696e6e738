"""The concept questions that have stems of their own. Keys are computed where that is possible."""

import numpy as np
import pytest

from tests.content.networks import gradients, trained
from tests.content.registry import relu, same, sigmoid
from tests.content.vocabulary import Z, all_zero, are_twins, fewest_hidden_units
from tests.support.sheets import SKILLS
from tutor import texts
from tutor.topics import TOPICS

QUESTIONS = {each.id: (topic, each) for topic in TOPICS for each in texts.concept_questions(topic)}


def keys(id):
    _, question = QUESTIONS[id]
    return dict.fromkeys(question.right, True) | dict.fromkeys(question.wrong, False)


@pytest.mark.parametrize("id", QUESTIONS)
def test_a_question_is_drawn_with_one_right_option(id):
    topic, question = QUESTIONS[id]
    assert id not in {statement.id for statement in texts.statements(topic)}
    sheets = [sheet for _, sheet in map(SKILLS[f"{topic}.concepts"].draw, range(150)) if sheet.task == question.text]
    assert sheets
    for sheet in sheets:
        (step,) = sheet.ask
        right = {place for place, option in enumerate(step.answer.options) if option in question.right}
        assert (len(set(step.answer.options)), len(right)) == (4, 1)
        assert step.answer.picked(sheet.value(step)) == right


@pytest.mark.parametrize(("id", "skips"), [("fewest-for-xor", False), ("fewest-with-skips", True)])
def test_the_fewest_hidden_units_for_xor(id, skips):
    fewest = fewest_hidden_units(skips=skips)
    assert keys(id) == {word: n == fewest for n, word in enumerate(("None", "One", "Two", "Three", "Four"))}


def test_the_factors_that_leave_a_relu_unchanged():
    (factor,) = [a for a in np.arange(-4, 4.25, 0.25) if same(relu(Z), relu(a * Z))]
    assert list(QUESTIONS["relu-of-a-multiple"][1].right) == [f"Only for a = {factor:g}"]


def test_what_follows_an_all_zero_start():
    x = np.array([1.0, 2.0])
    first_hidden, first_output = gradients(all_zero(), x, sigmoid)
    (hidden, _), (output, _) = layers = trained(all_zero(), x, sigmoid)
    assert keys("all-zero-sigmoid") == {
        "The weights change, but the two hidden units stay equal.": not same(output, 0) and are_twins(layers),
        "The first step changes only the output's weights and bias.": (
            all(same(each, 0) for each in first_hidden) and not any(same(each, 0) for each in first_output)
        ),
        "No weight changes, and only the output's bias learns.": same(output, 0),
        "The two hidden units soon come to have different weights.": not are_twins(layers),
        "The weights into the hidden units stay at 0 at every step.": same(hidden, 0),
        "The first step changes every weight in the network.": not same(first_hidden[0], 0),
    }
