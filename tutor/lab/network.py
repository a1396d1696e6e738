"""A network's weights, its forward pass and its gradients."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tutor.lab.choices import Activation
from tutor.lab.functions import FUNCTIONS, OUTPUTS, Array, Output, losses, output_deltas
from tutor.lab.setup import MOST_POINTS, Setup, Start, Task

_EQUAL = 0.5  # every weight of an equal start
_HUGE = 10  # how many times larger a huge start is than a small one
_OUTPUTS = {Task.TWO_CLASSES: Output.SIGMOID, Task.THREE_CLASSES: Output.SOFTMAX, Task.CURVE: Output.LINEAR}


class Layer(NamedTuple):
    """Views into one long array, so that an update changes every layer in one operation."""

    weights: Array  # a row for each sender, and a column for each unit
    biases: Array


class Network:
    def __init__(self, setup: Setup, task: Task, inputs: int) -> None:
        """Every value is 0 until `start`."""
        self._setup, self._task = setup, task
        self.sizes = [inputs, *(layer.units for layer in setup.hidden), 3 if task is Task.THREE_CLASSES else 1]
        self.activations = [layer.activation for layer in setup.hidden]
        self.output = Output.STEP if setup.perceptron else _OUTPUTS[task]
        self.loss = setup.loss
        self.values = np.zeros(sum((senders + 1) * units for senders, units in pairwise(self.sizes)))
        self.layers = self.layers_of(self.values)
        self._functions = [FUNCTIONS[activation] for activation in self.activations]
        self._last_function = OUTPUTS[self.output]
        self._ones = np.ones(MOST_POINTS)
        self._gradient = np.zeros_like(self.values)
        self._layer_gradients = self.layers_of(self._gradient)
        self._is_a_weight = np.zeros_like(self.values)
        for layer in self.layers_of(self._is_a_weight):
            layer.weights[:] = 1

    def with_values(self, values: Array) -> "Network":
        """Returns another network of the same shape, with these weights and biases."""
        other = Network(self._setup, self._task, self.sizes[0])
        other.values[:] = values
        return other

    def layers_of(self, values: Array) -> list[Layer]:
        """Divides an array that is laid out as `values` is."""
        layers, at = [], 0
        for senders, units in pairwise(self.sizes):
            block = values[at : at + (senders + 1) * units].reshape(senders + 1, units)
            layers.append(Layer(block[:-1], block[-1]))
            at += block.size
        return layers

    def start(self, start: Start, rng: np.random.Generator) -> None:
        """A small start keeps the signal about the same size from layer to layer. Biases start at 0."""
        for (weights, _), activation in zip(self.layers, [*self.activations, None], strict=True):
            gain = 2 if activation in (Activation.RELU, Activation.LEAKY_RELU) else 1  # a ReLU drops half of it
            small = rng.normal(0, np.sqrt(gain / len(weights)), weights.shape)
            if start is Start.EQUAL:
                weights[:] = _EQUAL
            elif start is Start.SMALL:
                weights[:] = small
            elif start is Start.HUGE:
                weights[:] = _HUGE * small

    def forward(self, x: Array) -> tuple[list[Array], Array]:
        """Returns what each layer receives (x, and then each hidden layer's output), and the last layer's z."""
        received = [x]
        for (weights, biases), function in zip(self.layers, self._functions, strict=False):
            received.append(function.of(received[-1].dot(weights) + biases))
        weights, biases = self.layers[-1]
        return received, received[-1].dot(weights) + biases

    def outputs(self, x: Array) -> Array:
        return self._last_function(self.forward(x)[1])

    def losses(self, x: Array, t: Array) -> Array:
        return losses(self.output, self.loss, self.forward(x)[1], t)

    def gradient(self, x: Array, t: Array, l2: float = 0) -> Array:
        """Returns the gradient of the batch's mean loss plus (λ/2)‖w‖².

        It is laid out as `values` is, and the next call overwrites it.
        """
        received, z = self.forward(x)
        deltas = output_deltas(self.output, self.loss, self._last_function(z), t) / len(x)
        ones = self._ones[: len(x)]  # a product with these adds up the rows, and is quicker than `sum`
        for index in reversed(range(len(self.layers))):
            of_weights, of_biases = self._layer_gradients[index]
            received[index].T.dot(deltas, out=of_weights)
            ones.dot(deltas, out=of_biases)
            if index:
                deltas = deltas.dot(self.layers[index].weights.T) * self._functions[index - 1].slope(received[index])
        if l2:
            self._gradient += l2 * self._is_a_weight * self.values
        return self._gradient
