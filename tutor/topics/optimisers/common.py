"""What the optimisers' skills share: bowls on which their steps suit a pencil."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from random import Random
from typing import NamedTuple

from tutor.engine.numbers import decimals
from tutor.problems.descent import Descent
from tutor.problems.givens import Num
from tutor.topics.descent.common import never_stalls, shifted
from tutor.topics.pencil import as_a_given
from tutor.topics.skill import Draft

_MINIMA = (-3, -2, -1, 1, 2, 3, 4)
_LARGEST_ETA = 2


class NeatGradients(NamedTuple):
    """Two gradients in a row for which an optimiser's square roots come out."""

    first: float
    second: float
    root: float  # that the first gradient is divided by
    beta: float | None = None  # the decay rate of the squares
    start: int = 0  # of s


class Bowl(NamedTuple):
    loss: str
    start: dict[str, Num]
    eta: Num


def with_a_velocity(rng: Random, optimiser: str) -> Iterator[Draft]:
    """Yields problems of two or three steps, in any of the ways that books write the velocity."""
    velocity = rng.choice(["gradient", "gradient", "gradient", "step", "step", "scaled", "average"])
    in_two_variables, is_under_way = rng.random() < 0.2, rng.random() < 0.25
    steps = 2 if in_two_variables or is_under_way else rng.choice([2, 3])
    while True:
        m, a = rng.choice(_MINIMA), rng.choice([1, 2, 3])
        loss = rng.choice([_parabola(a, m), f"{a}w^2 - {2 * a * abs(m)}w".removeprefix("1")])
        start: dict[str, Num] = {"w": rng.choice([-2, -1, 0, 1, 2, 4, 5])}
        state: dict[str, Num] | None = {"v.w": rng.choice([-2, -1, -0.5, 0.5, 1, 2])} if is_under_way else None
        if in_two_variables:
            loss, state = f"x^2 + {a + 1}y^2", None
            start = dict(zip("xy", rng.sample([-2, -1, 1, 2, 3], 2), strict=True))
        eta = rng.choice([0.2, 0.25, 0.5] if velocity == "average" else [0.05, 0.1, 0.1, 0.2])
        beta = rng.choice([0.5, 0.6, 0.8, 0.9, 0.9])
        givens = Descent(loss, start, eta, steps, optimiser=optimiser, beta=beta, velocity=velocity, state=state)
        yield Draft(givens, suits=never_stalls, repeats=True)  # from rest, the first velocity is the first gradient


def scaled(rng: Random, optimiser: str, recipes: Sequence[NeatGradients]) -> Iterator[Draft]:
    """Yields problems of two steps with neat roots, and now and then a third step for the calculator."""
    steps = rng.choice([2, 2, 2, 3])
    while True:
        neat = rng.choice(recipes)
        state: dict[str, Num] | None = {"s.w": neat.start} if neat.start else None
        givens = Descent(*bowl_for(rng, neat), steps, optimiser=optimiser, beta=neat.beta, epsilon=0, state=state)
        yield Draft(givens, suits=never_stalls)


def bowl_for(rng: Random, neat: NeatGradients) -> Bowl:
    """Returns a loss a(w − m)², a start and a learning rate that give these gradients, or their negatives."""
    first, second, root = (Decimal(str(value)) for value in (neat.first, neat.second, neat.root))
    while True:
        a, m = rng.choice([0.5, 1, 1, 1.5, 2, 2, 2.5, 3, 4, 5]), rng.choice(_MINIMA)
        curvature = 2 * Decimal(str(a))
        start = m + rng.choice([-1, 1]) * first / curvature
        eta = (first - second) / curvature * root / first  # the first step is η × first/root long
        if max(decimals(start), decimals(eta)) <= 2 and eta <= _LARGEST_ETA:
            return Bowl(_parabola(a, m), {"w": as_a_given(start)}, as_a_given(eta))


def _parabola(a: float, m: int) -> str:
    return f"{'' if a == 1 else a}{shifted('w', m)}^2"
