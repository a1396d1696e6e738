"""Holds the chain rule and the nudge that explain a gradient to the step's own value."""

from decimal import Decimal
from math import prod

import pytest

from tutor.engine.chain import chain_for
from tutor.engine.nudge import Nudger

TINY = Decimal("1e-9")


def assert_explained(sheet):
    """Returns how many gradients it checked."""
    gradients = [step for step in sheet.steps.values() if step.derivative]
    for step in gradients:
        chain = chain_for(sheet, step)
        assert chain, step.id
        value = pytest.approx(float(sheet.exact[step.id]) * (-1 if chain.asked.negated else 1), rel=1e-6, abs=1e-8)
        assert sum(prod(float(factor.value) for factor in path.factors) for path in chain.paths) == value
        assert sum(path.size for path in chain.paths) == chain.path_count
        for factor in (factor for path in chain.paths for factor in path.factors if factor.paths == 1):
            assert float(chain.formula(factor).evaluate(chain.value)) == pytest.approx(float(factor.value))
        nudger = Nudger(chain)
        up, down = nudger.nudge(TINY), nudger.nudge(-TINY)
        if not (up.corners_left or down.corners_left):
            assert float(up.ratio + down.ratio) / 2 == value, step.id
    return len(gradients)
