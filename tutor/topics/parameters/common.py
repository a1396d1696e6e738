"""Layer sizes to count, and the mistakes made in counting them."""

from random import Random

IN_A_COUNT = ("biases-forgotten", "biases-unwanted", "bias-per-layer", "input-counted", "layer-missed", "sizes-added")


def layer_sizes(rng: Random, hidden: int) -> list[int]:
    if rng.random() < 0.15:
        return [rng.choice([64, 100, 784]), *rng.sample([16, 20, 32, 50, 100], hidden), 10]
    return [
        rng.choice([3, 4, 5, 6, 8, 10, 20, 30]),
        *rng.sample([2, 3, 4, 5, 6, 8, 10, 12], hidden),
        rng.choice([1, 2, 3, 5]),
    ]
