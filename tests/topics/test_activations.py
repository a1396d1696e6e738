"""The values that the activations' skills ask for."""

import pytest

from tutor.topics.activations.common import Item
from tutor.topics.activations.value import Values


def test_each_activation_has_its_value():
    """Directly, as a generator would quietly pass over a function whose values came out absurd."""
    items = [Item(function, -0.5) for function in ("step", "sigmoid", "tanh", "relu", "leaky-relu")]
    sheet = Values(items, 0.1).build()
    assert [float(sheet.value(step)) for step in sheet.ask] == pytest.approx(
        [0, 0.377541, -0.462117, 0, -0.05], abs=1e-6
    )
