"""The optimisers, on the array of all a network's values. They have a problem file's default settings."""

from dataclasses import dataclass, field

import numpy as np

from tutor.lab.choices import Optimiser
from tutor.lab.functions import Array

BETA, BETA2, EPSILON = 0.9, 0.999, 1e-8
_LETTERS = {
    Optimiser.SGD: "",
    Optimiser.MOMENTUM: "v",
    Optimiser.NESTEROV: "v",
    Optimiser.ADAGRAD: "s",
    Optimiser.RMSPROP: "s",
    Optimiser.ADAM: "mv",
}


@dataclass
class State:
    """What an optimiser carries from one update to the next."""

    optimiser: Optimiser
    arrays: dict[str, Array] = field(default_factory=dict)  # by letter; each is laid out as the network's values are
    updates: int = 0

    @classmethod
    def at_rest(cls, optimiser: Optimiser, size: int) -> "State":
        return cls(optimiser, {letter: np.zeros(size) for letter in _LETTERS[optimiser]})

    @property
    def has_momentum(self) -> bool:
        return self.optimiser in (Optimiser.MOMENTUM, Optimiser.NESTEROV, Optimiser.ADAM)

    def look_ahead(self, values: Array, eta: float) -> Array:
        """Returns the values at which Nesterov momentum takes its gradient."""
        return values - eta * BETA * self.arrays["v"]

    def direction(self, gradient: Array) -> Array:
        """Takes in a gradient, and returns what to use in its place in w ← w − ηg."""
        arrays = self.arrays
        self.updates += 1
        match self.optimiser:
            case Optimiser.SGD:
                return gradient
            case Optimiser.MOMENTUM | Optimiser.NESTEROV:
                arrays["v"] = BETA * arrays["v"] + gradient
                return arrays["v"]
            case Optimiser.ADAGRAD:
                arrays["s"] = arrays["s"] + gradient**2
                return _scaled(gradient, arrays["s"])
            case Optimiser.RMSPROP:
                arrays["s"] = _averaged(BETA, arrays["s"], gradient**2)
                return _scaled(gradient, arrays["s"])
            case Optimiser.ADAM:
                m = arrays["m"] = _averaged(BETA, arrays["m"], gradient)
                v = arrays["v"] = _averaged(BETA2, arrays["v"], gradient**2)
                return _scaled(m / (1 - BETA**self.updates), v / (1 - BETA2**self.updates))


def _averaged(beta: float, old: Array, new: Array) -> Array:
    return beta * old + (1 - beta) * new


def _scaled(direction: Array, squares: Array) -> Array:
    scaled: Array = direction / (np.sqrt(squares) + EPSILON)
    return scaled
