"""What a run came to, as numbers that an experiment can test and quote."""

from math import nan
from typing import NamedTuple

import numpy as np

from tutor.engine.numbers import superscript
from tutor.lab.choices import Activation
from tutor.lab.functions import Array
from tutor.lab.training import Ending, Run
from tutor.words import counted


class Results(NamedTuple):
    """A number that the run does not have is NaN, which meets no condition."""

    epochs: int
    updates: int
    diverged: bool
    start_loss: float
    loss: float
    test_loss: float
    accuracy: float
    test_accuracy: float
    rises: int  # epochs after which the loss was higher than before
    weight: float  # the largest in size
    dead: int  # ReLUs that give 0 for every training point
    different: int  # units of the first hidden layer, where copies count as one
    first_gradient: float  # the size of the first layer's, before any training
    last_gradient: float

    def shown(self, name: str) -> str:
        """Returns the named field as a sentence would quote it."""
        value = getattr(self, name)
        match name:
            case "epochs":
                return counted(value, "epoch")
            case "updates":
                return counted(value, "update")
            case "accuracy" | "test_accuracy":
                return percent(value)
            case "rises" | "dead" | "different":
                return str(value)
        return figure(value)


def results_of(run: Run) -> Results:
    accuracy, test_accuracy = run.accuracy(run.train), run.accuracy(run.test)
    first = run.network.layers[0]
    return Results(
        epochs=run.epoch,
        updates=run.updates,
        diverged=run.ending is Ending.DIVERGED,
        start_loss=run.losses[0],
        loss=run.loss(run.train),
        test_loss=run.loss(run.test) if run.test_losses else nan,
        accuracy=nan if accuracy is None else accuracy,
        test_accuracy=nan if test_accuracy is None else test_accuracy,
        rises=int(np.sum(np.diff(run.losses) > 0)),
        weight=max(float(np.abs(layer.weights).max()) for layer in run.network.layers),
        dead=sum(int(layer.sum()) for layer in dead_units(run)),
        different=len(np.unique(np.vstack(first).round(6), axis=1).T),
        first_gradient=run.gradients_at_start[0],
        last_gradient=run.gradients_at_start[-1],
    )


def dead_units(run: Run) -> list[Array]:
    """Returns an array for each hidden layer: 1 for a ReLU that gives 0 for every training point, and otherwise 0."""
    outputs = run.network.forward(run.train.x)[0][1:]
    layers = zip(outputs, run.network.activations, strict=True)
    return [(~each.any(axis=0) & (activation is Activation.RELU)).astype(float) for each, activation in layers]


def percent(share: float) -> str:
    """It is rounded down, so that 100% means every point."""
    return f"{int(share * 100 + 1e-9)}%"


def signed(value: float, places: int) -> str:
    """Writes a weight or a sum with no needless zeros. Adding 0 turns the −0 that rounding can leave into 0."""
    return f"{round(value, places) + 0.0:.{places}f}".rstrip("0").rstrip(".").replace("-", "−")


def figure(value: float) -> str:
    """Writes a loss or a size to about three significant figures."""
    if value == 0:
        return "0"
    if value >= 0.001:
        for limit, places in ((1, 3), (10, 2), (100, 1), (10_000, 0)):
            if value < limit:
                return f"{value:.{places}f}"
    digits, power = f"{value:.0e}".split("e")
    sign = "⁻" if value < 1 else ""
    return f"{digits}×10{sign}{superscript(str(abs(int(power))))}"
