"""Two steps of Adam, with neat roots or with the decay rates that are used in practice."""

from collections.abc import Iterator
from random import Random

from tutor.problems.descent import Descent
from tutor.topics.descent.common import never_stalls
from tutor.topics.optimisers.common import NeatGradients, bowl_for
from tutor.topics.skill import Draft, Skill

# The first root is the size of the first gradient, and the second is √((β₂g₁² + g₂²)/(1 + β₂)).
_RECIPES = (
    NeatGradients(9, 5, root=9, beta=0.75),
    NeatGradients(6, 1, root=6, beta=0.75),
    NeatGradients(12, 2, root=12, beta=0.75),
    NeatGradients(11, 7, root=11, beta=0.8),
    NeatGradients(7, 3.5, root=7, beta=0.96),
    NeatGradients(6, 2, root=6, beta=0.6),
    NeatGradients(9, 3, root=9, beta=0.6),
)
_IN_PRACTICE = (
    NeatGradients(10, 8, root=10, beta=0.999),
    NeatGradients(8, 6, root=8, beta=0.99),
    NeatGradients(6, 4, root=6, beta=0.99),
)


def drafts(rng: Random) -> Iterator[Draft]:
    needs_a_calculator = rng.random() < 0.3
    while True:
        neat = rng.choice(_IN_PRACTICE if needs_a_calculator else _RECIPES)
        beta = 0.9 if needs_a_calculator else rng.choice([0.5, 0.5, 0.7, 0.9])
        givens = Descent(*bowl_for(rng, neat), 2, optimiser="adam", beta=beta, beta2=neat.beta, epsilon=0)
        yield Draft(givens, suits=never_stalls)


SKILL = Skill(
    "optimisers.adam",
    drafts,
    teaches=("correction-dropped", "wrong-power", "momentum-dropped", "gradient-not-squared", "root-missed"),
)
