"""Typing at a field with choices."""

import pytest

from tutor.practice.own.form import Form
from tutor.practice.own.layouts import LAYOUTS
from tutor.practice.own.spelling import Spelling

ACTIVATIONS = ["sigmoid", "step", "relu", "leaky-relu", "linear", "tanh"]


def after_typing(text, labels, chosen):
    spelling = Spelling(labels)
    for letter in text:
        chosen = spelling.add(letter, chosen) or chosen
    return chosen


@pytest.mark.parametrize("kind", LAYOUTS)
def test_every_choice_is_picked_by_its_name_whatever_was_chosen_before(kind):
    form = Form(kind)
    form.texts["sizes"] = "2-2-1"
    for field in (*form.fields(), *form.layout.essential, *form.layout.extra):
        for label in field.choices:
            assert {after_typing(label, field.choices, before) for before in field.choices} == {label}


@pytest.mark.parametrize(
    ("typed", "chosen"),
    [
        ("s", "step"),
        ("ss", "sigmoid"),
        ("rt", "tanh"),
        ("relutanh", "tanh"),
        ("Leaky ReLU", "leaky-relu"),
        ("rellu", "relu"),
        ("elu", "sigmoid"),
    ],
)
def test_a_first_letter_still_works_and_a_misspelt_name_does_not_wander(typed, chosen):
    assert after_typing(typed, ACTIVATIONS, "sigmoid") == chosen
