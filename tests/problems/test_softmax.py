"""The softmax kind, with logits and probabilities that its skills never draw."""

import math

import pytest

from tests.support.sheets import last_mark
from tutor.engine.working import Working
from tutor.problems.files import from_keys


def build(keys):
    return from_keys(keys).build()


@pytest.mark.parametrize("logits", [[1000, 999], [-1000, -1001], [150, 149], [20, 19]])
def test_softmax_holds_for_huge_logits(logits):
    sheet = build({"kind": "softmax", "logits": logits, "class": 2})
    assert float(sheet.exact["loss"]) == pytest.approx(math.log(1 + math.e))
    for step in sheet.asked:
        typed = Working(sheet).text(step, sheet.value(step))
        assert last_mark(sheet, f"{step.id}={typed}").verdict == "right"


def test_a_value_that_rounding_has_put_far_out_earns_nothing():
    sheet = build({"kind": "softmax", "logits": [3, -1], "class": 2})  # p = 0.018, L = 4.018 and −ln 0.02 = 3.91
    assert [last_mark(sheet, f"loss={typed}").verdict for typed in ("4.018", "3.91")] == ["right", "imprecise"]
