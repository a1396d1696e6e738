"""One update, and how it moves that sample's net input: by ±η(‖x‖² + 1)."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from tutor.topics.perceptron.common import IN_A_RULE, perceptrons
from tutor.topics.skill import Draft, Skill


def drafts(rng: Random) -> Iterator[Draft]:
    then = rng.choice(["shift", "shift", "shift", "shift-in-symbols", None])
    train_bias = rng.random() < 0.85
    # From a tie the shift would only repeat the new z, so those problems stop at the weights.
    for perceptron in perceptrons(rng, 1, on_the_boundary=then is None):
        plain = perceptron.build()
        if plain.exact["y"] != plain.exact["t#"]:
            alike = abs(plain.exact["y"] - plain.exact["t#"]) == 1  # then both ±1 rules give the same
            givens = replace(perceptron, then=then, train_bias=train_bias)
            yield Draft(givens, (["rule-confused"] if alike else []), repeats=not (then or perceptron.tie))


SKILL = Skill("perceptron.update", drafts, teaches=IN_A_RULE)
