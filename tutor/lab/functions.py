"""The activations and the losses, for a whole batch at once. An array has a row for each point.

The engine has the same formulas in decimals, and tests/lab/test_updates.py holds the two equal.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tutor.lab.choices import Activation
from tutor.lab.setup import Loss

Array = NDArray[np.float64]

LEAK = 0.1  # a leaky ReLU's slope below 0
_TIE = 1e-12  # in floats 0.3 − 0.1 − 0.2 is just below 0, and a step must take it as 0
_ZERO, _HALF, _ONE = np.zeros(()), np.full((), 0.5), np.ones(())  # NumPy would convert a float at every use


class Function(NamedTuple):
    of: Callable[[Array], Array]
    slope: Callable[[Array], Array]  # from the unit's output


def _sigmoid(z: Array) -> Array:
    """It equals 1/(1 + e⁻ᶻ), and can't overflow."""
    y: Array = _HALF + _HALF * np.tanh(_HALF * z)
    return y


FUNCTIONS = {
    Activation.TANH: Function(np.tanh, lambda a: _ONE - a * a),
    Activation.SIGMOID: Function(_sigmoid, lambda a: a * (_ONE - a)),
    Activation.RELU: Function(lambda z: np.maximum(z, _ZERO), np.sign),
    Activation.LEAKY_RELU: Function(lambda z: np.maximum(z, LEAK * z), lambda a: np.where(a > 0, 1.0, LEAK)),
    Activation.LINEAR: Function(lambda z: z, np.ones_like),
}


class Output(StrEnum):
    """The activation of the last layer. The values are the engine's names."""

    STEP = "step"
    SIGMOID = "sigmoid"
    SOFTMAX = "softmax"
    LINEAR = "linear"


def _log_softmax(z: Array) -> Array:
    shifted = z - z.max(axis=1, keepdims=True)
    logs: Array = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return logs


OUTPUTS: dict[Output, Callable[[Array], Array]] = {
    Output.STEP: lambda z: (z >= -_TIE).astype(float),
    Output.SIGMOID: _sigmoid,
    Output.SOFTMAX: lambda z: np.exp(_log_softmax(z)),
    Output.LINEAR: lambda z: z,
}


def losses(output: Output, loss: Loss, z: Array, t: Array) -> Array:
    """Returns each point's loss, from the last layer's z. A perceptron's is 1 for a mistake, and otherwise 0."""
    if output is Output.STEP or loss is Loss.ABSOLUTE:
        terms = np.abs(OUTPUTS[output](z) - t)
    elif loss is Loss.SQUARED:
        terms = 0.5 * (OUTPUTS[output](z) - t) ** 2
    elif output is Output.SOFTMAX:
        terms = -t * _log_softmax(z)
    else:  # −t ln y − (1 − t) ln(1 − y), in a form that stays finite when y rounds to 0 or 1
        terms = np.logaddexp(0.0, z) - t * z
    each: Array = terms.sum(axis=1)
    return each


def output_deltas(output: Output, loss: Loss, y: Array, t: Array) -> Array:
    """Returns ∂L/∂z of the last layer. A step has no slope, but y − t in its place gives the perceptron rule."""
    error = y - t
    if loss is Loss.CROSS_ENTROPY or output is Output.STEP:
        return error
    by_y = error if loss is Loss.SQUARED else np.sign(error)
    if output is Output.SIGMOID:
        return by_y * y * (1.0 - y)
    if output is Output.SOFTMAX:
        through_softmax: Array = y * (by_y - (by_y * y).sum(axis=1, keepdims=True))
        return through_softmax
    return by_y
