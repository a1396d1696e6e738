"""Ordinary slips, which come from carelessness and not from a misunderstanding."""

from random import Random
from typing import NamedTuple

from tests.support.paper.digits import as_decimal, in_full

SINGLE_TERM = ("term-sign", "term-dropped", "value-misread", "digits-swapped")


class Slip(NamedTuple):
    kind: str
    step: str
    place: int = 0  # which of the step's chances for this kind of slip
    seed: int = 0  # settles the digit or the amount

    def spoil(self, value):
        """Returns what is written in place of a step's result."""
        return IN_A_RESULT[self.kind](value, Random(self.seed))


def swap_digits(value, rng):
    text = in_full(value)
    pairs = [at for at in range(len(text) - 1) if text[at : at + 2].isdigit() and text[at] != text[at + 1]]
    if not pairs:
        return value
    at = rng.choice(pairs)
    return float(text[:at] + text[at + 1] + text[at] + text[at + 2 :])


def change_digit(value, rng):
    text = in_full(value)
    first = len(text) - len(text.lstrip("-0.") or "0")
    at = rng.choice([at for at in range(first, len(text)) if text[at].isdigit()])
    return float(text[:at] + rng.choice("0123456789".replace(text[at], "")) + text[at + 1 :])


def miscompute(value, rng):
    """Returns the value out by 1 or 2 in one of its first two places, as after a wrong carry or times table."""
    number = as_decimal(value)
    place = max(number.adjusted() - rng.randint(0, 1), min(number.as_tuple().exponent, 0))
    return value + rng.choice([-2, -1, 1, 2]) * 10.0**place


def scale(value, rng):
    return value * (1 + rng.choice([-1, 1]) * rng.uniform(0.05, 0.5))


IN_A_RESULT = {"digits-swapped": swap_digits, "wrong-digit": change_digit, "miscomputed": miscompute, "far-out": scale}
