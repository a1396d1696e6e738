"""A run's next update as an ordinary problem, on its own weights and points, rounded for a pencil."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from tutor.errors import InputError
from tutor.lab.choices import Activation, Optimiser
from tutor.lab.data import inputs_for
from tutor.lab.functions import LEAK, Array, Output
from tutor.lab.network import Network
from tutor.lab.optimisers import State
from tutor.lab.results import figure, signed
from tutor.lab.setup import Extras, Hidden, Loss, Setup
from tutor.lab.training import Run
from tutor.practice.problem import Problem, own
from tutor.problems import files

MOST_VALUES = 20  # weights and biases, each of which is two steps
_LARGEST_FOR_A_PENCIL = 1e5  # the size of a weight
_MOST_VALUES_WITH_A_STATE = 4  # an optimiser adds up to five steps to each, so among more only two are worked
_MOST_POINTS_IN_A_BATCH = 4
_MOST_STEPS_FOR_A_BATCH = 40
_STEPS_A_UNIT = 3  # its z, its output and its δ


def is_too_large(run: Run) -> bool:
    return len(run.network.values) > MOST_VALUES


def made_small(setup: Setup) -> Setup:
    """Returns the set-up with no extra inputs and at most one hidden layer of two units, which is never too large."""
    return replace(setup, extras=Extras.NONE, hidden=tuple(Hidden(2, each.activation) for each in setup.hidden[:1]))


class HandUpdate:
    """The next update of a run whose network is not too large. Making one does not change the run."""

    def __init__(self, run: Run) -> None:
        self._run, self._setup = run, run.setup
        self.before = run.network.with_values(run.network.values.round(2))
        self.state = _rounded(run.state)
        x, t = run.coming_points()
        self.spots, self.t = x[:, : run.train.spots.shape[1]].round(1), t.round(2)
        self.x = inputs_for(self.spots, run.setup.extras).round(2)
        self.batch = min(run.setup.batch, len(run.train.x) - run.seen)  # the lab's own
        self.passed = 0  # points that a perceptron gets right first, and so makes no update for
        if run.setup.perceptron:
            rows = self._first_mistake()
            self.passed = rows[0] if rows else 0
        else:
            rows = self._rows_to_work()
        self.spots, self.x, self.t = self.spots[rows], self.x[rows], self.t[rows]

    @property
    def exists(self) -> bool:
        """A perceptron with every point right has no next update."""
        return bool(len(self.x))

    @property
    def is_too_extreme(self) -> bool:
        """Whether the weights are too large for a pencil, or an output is so near 0 or 1 that it has no loss."""
        try:
            return bool(np.abs([self.before.values, self.after.values]).max() > _LARGEST_FOR_A_PENCIL)
        except InputError:
            return True

    @cached_property
    def problem(self) -> Problem:
        keys = self._perceptron_keys() if self._setup.perceptron else self._network_keys()
        x, t = _plain(self.x), _plain(self.t)
        return own(files.from_keys(keys | {"title": f"Update {self._run.updates + 1:,}, by hand", "x": x, "target": t}))

    @cached_property
    def after(self) -> Network:
        """The network whose weights are the problem's answers."""
        return self.before.with_values(self._answers(""))

    @property
    def state_after(self) -> State:
        arrays = {letter: self._answers(f"{letter}.") for letter in self.state.arrays}
        return State(self.state.optimiser, arrays, self.state.updates + 1)

    def introduction(self) -> str:
        if self._setup.perceptron:
            return "These are the lab's weights, rounded, and the next point that they get wrong."
        rest = " The lab updates the other weights." if self._works_only_some else ""
        if len(self.x) == self.batch:
            return f"These are the lab's weights and its next batch, rounded.{rest}"
        points = f"Of its next {self.batch} points, you use only the worst fitted."
        return f"These are the lab's weights, rounded. {points}{rest}"

    def effect(self) -> str:
        """Says what the update did, at the points that it used and over all the training points."""
        train, networks = self._run.train, (self.before, self.after)
        if self._setup.perceptron:
            old, new = (signed(each.forward(self.x)[1].item(), 6) for each in networks)
            moved = f"At your point, whose target is {self.t[0, 0]:g}, z went from {old} to {new}."
            wrong = [int(each.losses(train.x, train.t).sum()) for each in networks]
            return f"{moved} Of the {len(train.x)} training points, it had {wrong[0]} wrong, and now has {wrong[1]}."
        here = _Change(*(float(each.losses(self.x, self.t).mean()) for each in networks))
        overall = _Change(*(float(each.losses(train.x, train.t).mean()) for each in networks))
        loss = "Without the penalty, the loss" if self._setup.l2 else "The loss"
        points = "point" if len(self.x) == 1 else "points"
        said = f"{loss} at your {points} {here}. Over all {len(train.x)} training points, it {overall}."
        if here.is_a_rise:
            cause = "the penalty also pulls on the weights, and a step" if self._setup.l2 else "a step"
            carried = ", and this one also follows earlier gradients" if self.state.has_momentum else ""
            return f"{said} That is no fault of yours: {cause} can go too far{carried}."
        if overall.is_a_rise:
            return f"{said} That is no fault of yours: one update need not help every point."
        return said

    @property
    def _works_only_some(self) -> bool:
        return bool(self.state.arrays) and len(self.before.values) > _MOST_VALUES_WITH_A_STATE

    def _network_keys(self) -> dict[str, Any]:
        keys = network_keys(self.before, self._setup, self.state)
        if not self._works_only_some:
            return keys
        layers = self.before.layers_of(np.abs(self.before.gradient(self.x, self.t)))
        steepest = []  # in the last layer and in the first
        for number in dict.fromkeys((len(layers), 1)):
            sizes = layers[number - 1].weights
            sender, unit = np.unravel_index(sizes.argmax(), sizes.shape)
            steepest.append(f"w.{number}.{unit + 1}.{sender + 1}")
        return keys | {"ask": steepest}

    def _answers(self, prefix: str) -> Array:
        """Returns the values of the steps whose ids have this prefix, laid out as the network's values are."""
        ids = step_ids(self.before, of_a_perceptron=self._setup.perceptron)
        return np.array([float(self.problem.sheet.exact[prefix + id]) for id in ids])

    def _first_mistake(self) -> list[int]:
        """Returns a list of the first row that the perceptron gets wrong. It is empty if there is no such row."""
        return [int(row) for row in np.flatnonzero(self.before.losses(self.x, self.t))[:1]]

    def _rows_to_work(self) -> list[int]:
        """Returns the whole batch if it is short to work, and otherwise its worst point, which teaches most."""
        steps = self.batch * _STEPS_A_UNIT * sum(self.before.sizes[1:]) + 2 * len(self.before.values)
        if self.batch <= _MOST_POINTS_IN_A_BATCH and steps <= _MOST_STEPS_FOR_A_BATCH:
            return list(range(self.batch))
        return [int(self.before.losses(self.x[: self.batch], self.t[: self.batch]).argmax())]

    def _perceptron_keys(self) -> dict[str, Any]:
        weights, biases = self.before.layers[0]
        return {
            "kind": "perceptron",
            "weights": _plain(weights.T)[0],
            "bias": _plain(biases)[0],
            "eta": self._setup.eta,
        }


def step_ids(network: Network, *, of_a_perceptron: bool = False) -> list[str]:
    """Returns the id that a problem has for each of the network's `values`."""
    ids = []
    for number, (weights, biases) in enumerate(network.layers, 1):
        places = [""] if of_a_perceptron else [f".{number}.{unit + 1}" for unit in range(len(biases))]
        ids += [f"w{place}.{sender + 1}" for sender in range(len(weights)) for place in places]
        ids += [f"b{place}" for place in places]
    return ids


def network_keys(network: Network, setup: Setup, state: State) -> dict[str, Any]:
    """Returns the keys of a problem file for this network and its way of training, without any points."""
    layers = [
        {"weights": _plain(weights.T), "bias": _plain(biases), "activation": activation.value}
        for (weights, biases), activation in zip(network.layers, [*network.activations, network.output], strict=True)
    ]
    is_binary = network.loss is Loss.CROSS_ENTROPY and network.output is Output.SIGMOID
    loss = "binary-cross-entropy" if is_binary else network.loss.value
    keys = {"kind": "network", "layers": layers, "loss": loss, "eta": setup.eta, "l2": setup.l2}
    if state.arrays:
        carried = {"t": state.updates} if state.optimiser is Optimiser.ADAM else {}
        for letter, array in state.arrays.items():
            carried |= {f"{letter}.{id}": value for id, value in zip(step_ids(network), _plain(array), strict=True)}
        keys |= {"optimiser": state.optimiser.value, "state": carried}
    return keys | ({"leak": LEAK} if Activation.LEAKY_RELU in network.activations else {})


class _Change(NamedTuple):
    """A change in a loss. One that is too small to show in the printed figures counts as no change."""

    old: float
    new: float

    @property
    def is_a_rise(self) -> bool:
        return self.new > self.old and figure(self.new) != figure(self.old)

    def __str__(self) -> str:
        if figure(self.old) == figure(self.new):
            return f"stayed at about {figure(self.old)}"
        return f"{'rose' if self.is_a_rise else 'fell'} from {figure(self.old)} to {figure(self.new)}"


def _rounded(state: State) -> State:
    """Rounds to two significant figures, since a mean of squares can be far too small for two decimals."""
    arrays = {letter: np.array([float(f"{value:.2g}") for value in array]) for letter, array in state.arrays.items()}
    return State(state.optimiser, arrays, state.updates)


def _plain(numbers: Array) -> list[Any]:
    """Returns the array as nested lists. Adding 0 turns the −0 that rounding can leave into 0."""
    plain: list[Any] = (numbers + 0.0).tolist()
    return plain
