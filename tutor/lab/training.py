"""One run: a network, its data, and the updates made so far."""

from enum import Enum, auto
from math import ceil, inf
from time import perf_counter

import numpy as np

from tutor.lab import data
from tutor.lab.choices import Optimiser
from tutor.lab.data import Points, Table
from tutor.lab.functions import Array
from tutor.lab.network import Network
from tutor.lab.optimisers import State
from tutor.lab.setup import Data, Setup, Task

_TOO_LARGE = 1e9  # a loss or a weight past this has diverged
# A run has settled when, over the last third of its epochs, its best loss has hardly fallen.
_FEWEST_EPOCHS, _FEWEST_BATCHES = 100, 600  # that this is judged on
_HARDLY, _HARDLY_OF_THE_START = 0.01, 0.005  # shares of that best loss, and of the starting loss


class Ending(Enum):
    SETTLED = auto()
    CONVERGED = auto()  # a perceptron has every training point right
    DIVERGED = auto()


class Run:
    def __init__(self, setup: Setup, file: Table | None = None) -> None:
        # Each use of chance has its own stream, so another network still gets the same points in the same order.
        for_data, for_weights, self._for_order = np.random.default_rng(setup.seed).spawn(3)
        self.table = file if file and setup.data is Data.FILE else data.make(setup, for_data)
        self.setup = setup.suited_to(self.table.task)
        self.train, self.test = data.split(self.table, self.setup, for_data)
        self.network = Network(self.setup, self.table.task, self.train.x.shape[1])
        self.network.start(setup.start, for_weights)
        self.state = State.at_rest(self.setup.optimiser, len(self.network.values))
        looks_ahead = self.setup.optimiser is Optimiser.NESTEROV
        self._ahead = self.network.with_values(self.network.values) if looks_ahead else None
        self.updates = 0  # a perceptron's are counted only where they change it
        self.ending: Ending | None = None
        self.losses: list[float] = []  # before training, and then after each epoch
        self.test_losses: list[float] = []  # likewise; empty if there are no test points
        self._best_losses: list[float] = []
        self._may_settle_from = self._patience
        self.gradients_at_start = self.gradient_sizes()
        self._begin_an_epoch(self.loss(self.train))

    @property
    def epoch(self) -> int:
        """The number of epochs that are complete."""
        return len(self.losses) - 1

    @property
    def progress(self) -> float:
        """The number of epochs that are done, with a fraction for the present one."""
        return self.epoch + self.seen / len(self._x)

    @property
    def batches(self) -> int:
        """The number of batches in an epoch."""
        return ceil(len(self.train.x) / self.setup.batch)

    @property
    def _patience(self) -> int:
        """The fewest epochs over which the run can be judged to have settled."""
        return max(_FEWEST_EPOCHS, _FEWEST_BATCHES // self.batches)

    def loss(self, points: Points) -> float:
        """Returns the mean loss, without any L2 penalty, so that training and test losses can be compared."""
        return float(self.network.losses(points.x, points.t).sum()) / len(points.x)

    def accuracy(self, points: Points) -> float | None:
        """Returns the share of the points that are classified rightly, or None for a curve or for no points."""
        if self.table.task is Task.CURVE or not len(points.x):
            return None
        return float(np.mean(self.classes(points.x) == points.answers))

    def classes(self, x: Array) -> Array:
        y = self.network.outputs(x)
        chosen: Array = (y.argmax(axis=1) if y.shape[1] > 1 else y[:, 0] >= 0.5).astype(float)
        return chosen

    def gradient_sizes(self) -> list[float]:
        """Returns the length of ∂L/∂W for each layer, over all the training points."""
        gradient = self.network.gradient(self.train.x, self.train.t)
        return [float(np.linalg.norm(layer.weights)) for layer in self.network.layers_of(gradient)]

    def coming_points(self) -> tuple[Array, Array]:
        """Returns the inputs and targets of the rest of this epoch, in order, and then of the points already used."""
        return np.roll(self._x, -self.seen, axis=0), np.roll(self._t, -self.seen, axis=0)

    def train_until(self, progress: float, deadline: float = inf) -> None:
        """It stops sooner if the run ends, or when `perf_counter` passes the deadline."""
        with np.errstate(all="ignore"):  # an overflow is found below, and reported as divergence
            while not self.ending and self.progress < progress:
                self._update()
                if perf_counter() > deadline:
                    break
            if not self._is_within_bounds():
                self._diverge()

    def train_for(self, epochs: int) -> None:
        """Trains up to that epoch, even if the run settles on the way."""
        while self.epoch < epochs and self.ending is not Ending.DIVERGED:
            self.go_on()
            self.train_until(epochs)

    def step(self) -> None:
        """Makes one update. A perceptron goes on to its next mistake, if it makes any."""
        self.go_on()
        before = self.updates
        while self.updates == before and not self.ending:
            self.train_until(np.nextafter(self.progress, inf))

    def go_on(self) -> None:
        """Lets a run that has stopped by itself continue. It then gets as many epochs again before it can settle."""
        if self.ending in (Ending.SETTLED, Ending.CONVERGED):
            self.ending, self._may_settle_from = None, max(2 * self.epoch, self._patience)

    def adjust(self, setup: Setup) -> None:
        """Goes on from the same weights with another η, batch size or λ."""
        self.go_on()
        self.setup = setup.suited_to(self.table.task)
        self._may_settle_from = self.epoch + self._patience

    def take_update(self, values: Array, state: State, passed: int = 0) -> None:
        """An update that was worked by hand takes the place of the next one, after `passed` points that need none."""
        for _ in range(passed):
            self._pass_the_batch()
        self.go_on()
        self.network.values[:], self.state = values, state
        self.updates += 1
        self._pass_the_batch()
        if not self._is_within_bounds():
            self._diverge()

    def _update(self) -> None:
        batch = slice(self.seen, self.seen + self.setup.batch)
        network, setup = self.network, self.setup
        if self._ahead:
            self._ahead.values[:] = self.state.look_ahead(network.values, setup.eta)
        gradient = (self._ahead or network).gradient(self._x[batch], self._t[batch], setup.l2)
        if not setup.perceptron or gradient.any():
            # Plain descent skips the optimiser, as a call would be a noticeable part of so small an update.
            network.values -= setup.eta * (self.state.direction(gradient) if self.state.arrays else gradient)
            self.updates += 1
        self._pass_the_batch()

    def _pass_the_batch(self) -> None:
        self.seen += self.setup.batch
        if self.seen < len(self._x):
            return
        loss = self.loss(self.train)
        if not self._is_within_bounds(loss):
            self._diverge()
            return
        self._begin_an_epoch(loss)
        if self.setup.perceptron and not loss:
            self.ending = Ending.CONVERGED
        elif self._has_settled():
            self.ending = Ending.SETTLED

    def _begin_an_epoch(self, loss: float) -> None:
        self.losses.append(loss)
        self._best_losses.append(min([loss, *self._best_losses[-1:]]))
        if len(self.test.x):
            self.test_losses.append(self.loss(self.test))
        self._values_at_epoch_start = self.network.values.copy()
        self._x, self._t = self.train.x, self.train.t
        self.seen: int = 0  # points, in this epoch
        if self.table.can_be_split:  # a truth table keeps its order, as in the books
            order = self._for_order.permutation(len(self._x))
            self._x, self._t = self._x.take(order, axis=0), self._t.take(order, axis=0)

    def _has_settled(self) -> bool:
        if self.epoch < self._may_settle_from:
            return False
        earlier = self._best_losses[self.epoch - max(self.epoch // 3, self._patience)]
        hardly = max(_HARDLY * earlier, _HARDLY_OF_THE_START * min(self.losses[0], 1))
        return earlier - self._best_losses[-1] <= hardly

    def _is_within_bounds(self, loss: float = 0) -> bool:
        """Returns False if this loss or any weight is too large, or is NaN.

        The bound on the loss grows with the starting loss, which is huge after a huge start.
        """
        return bool(loss < _TOO_LARGE * max(self.losses[0], 1) and np.abs(self.network.values).max() < _TOO_LARGE)

    def _diverge(self) -> None:
        """Goes back to the end of the last whole epoch, so that there are real numbers to show."""
        self.network.values[:] = self._values_at_epoch_start
        self.seen, self.ending = 0, Ending.DIVERGED
