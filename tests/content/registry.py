"""The registry of computed statements, and the arithmetic that the checks share.

A check takes a seeded generator and returns whether its statement, as worded, holds. For a claim
about all cases, False is a counterexample; True is evidence, and proof only if the search is exhaustive.
"""

import numpy as np

CHECKS = {}


def check(name):
    def register(function):
        assert name not in CHECKS, name
        CHECKS[name] = function
        return function

    return register


def same(a, b):
    return np.allclose(a, b, rtol=1e-6, atol=1e-7)


def relu(z):
    return np.maximum(z, 0)


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def identity(z):
    return z


def step(z):
    return np.where(z >= 0, 1, 0)


def slope(f, x, h=1e-6):
    """The derivative of an entrywise function, by central differences."""
    return (f(x + h) - f(x - h)) / (2 * h)


def gradient(f, x, h=1e-6):
    """The derivative of f by each entry of x, by central differences."""
    nudges = h * np.eye(x.size).reshape(-1, *x.shape)
    slopes = np.array([(f(x + nudge) - f(x - nudge)) / (2 * h) for nudge in nudges])
    return slopes.reshape(x.shape + slopes.shape[1:])
