"""Each concept statement that computation can settle is computed, and compared with its key."""

import tomllib
from pathlib import Path

import numpy as np
import pytest

from tests.content.truths import CHECKS

CONCEPTS = Path(__file__).parents[2] / "content" / "concepts"
STATEMENTS = {
    f"{path.stem}.{statement['id']}": statement
    for path in CONCEPTS.glob("*.toml")
    for statement in tomllib.loads(path.read_text(encoding="utf-8"))["statements"]
}


@pytest.mark.parametrize("name", sorted(CHECKS))
def test_key_agrees_with_computation(name):
    holds = CHECKS[name](np.random.default_rng(0))
    assert isinstance(holds, bool | np.bool_)
    assert holds == STATEMENTS[name]["true"], STATEMENTS[name]["text"]
