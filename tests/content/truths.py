"""Every check of a written statement, and what the checks and the judges make of a concept question."""

from functools import cache

import numpy as np

# Importing them adds their checks.
from tests.content import (  # noqa: F401
    classifiers,
    counts,
    curves,
    deltas,
    errors,
    functions,
    gates,
    graphs,
    networks,
    objectives,
    optimisers,
    passes,
    perceptron_rule,
    probabilities,
    steps,
    vocabulary,
)
from tests.content.judges import holds
from tests.content.registry import CHECKS


def computed_truths(question):
    """For a concept question: whether each statement holds, by a computation that never sees its key; or else None.

    `agrees_with_its_working` can only check that such a question's key follows from the labels of its statements.
    """
    topic = question.skill.partition(".")[0]
    return [_computed_truth(topic, each["id"], each["text"]) for each in question.givens["statements"]]


@cache
def _computed_truth(topic, id, text):
    if id.startswith("computed-"):
        return holds(f"{topic}.{id.removeprefix('computed-')}", text)
    check = CHECKS.get(f"{topic}.{id}")
    return bool(check(np.random.default_rng(0))) if check else None
