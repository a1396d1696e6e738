"""The values on one page are marked together, so each can throw light on the others."""

import pytest

from tests.support.sheets import layer, network
from tutor.engine.marking import Marker
from tutor.engine.pages import mark_page
from tutor.problems.files import from_keys

# h = σ(0.8) = 0.689974, or σ(0.6) = 0.645656 with no bias. The outputs are 3h, 5h and 0.2h.
FAN = network([2], layer([[0.3]], "sigmoid", [0.2]), layer([[3], [5], [0.2]], "linear"))


def marks(sheet, typed, **options):
    page = mark_page(Marker(sheet), {sheet.find(id): text for id, text in typed.items()}, **options)
    return {step.id: mark for step, mark in page.items()}


def test_values_are_marked_in_working_order_however_they_are_given():
    assert marks(FAN, {"a.2.1": "1.2", "a.1.1": "0.4"})["a.2.1"].verdict == "carried"


def test_causes_are_looked_for_only_in_the_first_wrong_values():
    page = marks(FAN, {"a.2.1": "1.93697", "a.2.2": "3.22828"}, most_explained=1)
    assert [mark.mistakes[:1] for mark in page.values()] == [["bias-dropped"], []]


@pytest.mark.parametrize(
    ("id", "typed", "verdict"),
    [
        ("a.2.3", "0.14", "right"),  # the mistake would give 0.129, which is too near to tell
        ("a.2.2", "3.4", "imprecise"),
    ],
)
def test_a_value_that_proves_little_rules_out_no_mistake(id, typed, verdict):
    page = marks(FAN, {"a.2.1": "1.93697", id: typed})
    assert (page[id].verdict, page["a.2.1"].mistakes[:1]) == (verdict, ["bias-dropped"])


def test_another_route_is_followed_only_if_it_leaves_fewer_values_wrong():
    sheet = from_keys({"kind": "softmax", "logits": [-0.5, 0.5, 3]}).build()
    shifted = marks(sheet, {"exp.1": "0.0302", "exp.2": "0.0821"})  # e^−3.5 and e^−2.5
    mixed = marks(sheet, {"exp.1": "0.0302", "exp.2": "1.649"})  # e^−3.5 and e^0.5
    assert [mark.verdict for mark in (*shifted.values(), *mixed.values())] == ["right", "right", "wrong", "right"]
