"""Networks in NumPy matrices, with gradients by finite differences. It knows no backpropagation."""

import numpy as np

STEP = 1e-6
ACTIVATIONS = {
    "linear": lambda z, leak: z,
    "step": lambda z, leak: (z >= -1e-12) * 1.0,
    "relu": lambda z, leak: np.maximum(z, 0),
    "leaky-relu": lambda z, leak: np.where(z > 0, z, leak * z),
    "sigmoid": lambda z, leak: 1 / (1 + np.exp(-z)),
    "tanh": lambda z, leak: np.tanh(z),
    "softmax": lambda z, leak: np.exp(z) / np.exp(z).sum(),
}
LOSSES = {
    "half-squared": lambda y, t: ((y - t) ** 2).sum() / 2,
    "squared": lambda y, t: ((y - t) ** 2).sum(),
    "absolute": lambda y, t: np.abs(y - t).sum(),
    "binary-cross-entropy": lambda y, t: -(t * np.log(y) + (1 - t) * np.log(1 - y)).sum(),
    "cross-entropy": lambda y, t: -(t * np.log(y)).sum(),
    "output": lambda y, t: y[0],
}


def slope(function, array, index):
    """How `function()` changes with one entry of an array that it reads."""
    kept = array[index]
    array[index] = kept + STEP
    above = function()
    array[index] = kept - STEP
    below = function()
    array[index] = kept
    return (above - below) / (2 * STEP)


class Oracle:
    def __init__(self, keys):
        self.keys, self.layers = keys, keys["layers"]
        self.weights = [np.array(layer["weights"], float) for layer in self.layers]
        self.biases = [np.array(layer.get("bias", [0] * len(layer["weights"])), float) for layer in self.layers]
        self.values = {}

    def forward(self, x):
        trace = []
        for layer, weights, bias in zip(self.layers, self.weights, self.biases, strict=True):
            z = weights @ x + bias
            x = ACTIVATIONS[layer["activation"]](z, layer.get("leak"))
            trace.append((z, x))
        return trace

    def loss(self, x, t):
        return LOSSES[self.keys["loss"]](self.forward(x)[-1][1], t)

    def objective(self, batch):
        pool = np.sum if self.keys.get("batch") == "sum" else np.mean
        penalty = self.keys.get("l2", 0) * sum((weights**2).sum() for weights in self.weights)
        return pool([self.loss(*sample) for sample in batch]) + penalty / (1 + self.keys.get("l2_half", True))

    def solve(self):
        """Every step's value, by id."""
        keys, xs = self.keys, np.atleast_2d(np.array(self.keys["x"], float))
        samples = list(zip(xs, np.array(keys.get("target", [0] * len(xs)), float).reshape(len(xs), -1), strict=True))
        batch = keys.get("batch", "mean")
        size = {"mean": len(xs), "sum": len(xs), "each": 1}.get(batch, batch)
        batches = [samples[start : start + size] for start in range(0, len(xs), size)] * keys.get("epochs", 1)
        presented = 0
        for update, batch in enumerate(batches, 1):
            for sample in batch:
                presented += 1
                self._present(sample, presented)
            if "loss" in keys:
                self._update(batch, update)
        return self.values

    def _put(self, name, indices, time, value):
        self.values[".".join([name, *(str(index + 1) for index in indices)]) + f"@{time}" * (time > 1)] = float(value)

    def _present(self, sample, time):
        for layer, (z, a) in enumerate(self.forward(sample[0])):
            for unit in range(len(z)):
                self._put("z", (layer, unit), time, z[unit])
                self._put("a", (layer, unit), time, a[unit])
                if "loss" in self.keys:  # nudging a bias nudges z
                    delta = slope(lambda: self.loss(*sample), self.biases[layer], unit)
                    self._put("delta", (layer, unit), time, delta * self.keys.get("delta_sign", 1))
        if "loss" in self.keys:
            self._put("loss", (), time, self.loss(*sample))

    def _update(self, batch, time):
        self._put("objective", (), time, self.objective(batch))
        trained = [("w", layer, array) for layer, array in enumerate(self.weights)]
        if self.keys.get("train_bias", True):
            trained += [("b", layer, array) for layer, array in enumerate(self.biases) if "bias" in self.layers[layer]]
        gradients = [
            (name, layer, array, index, slope(lambda: self.objective(batch), array, index))
            for name, layer, array in trained
            for index in np.ndindex(array.shape)
        ]
        for name, layer, array, index, gradient in gradients:
            self._put("d" + name, (layer, *index), time, gradient)
            if "eta" in self.keys:
                array[index] -= self.keys["eta"] * gradient
                self._put(name, (layer, *index), time, array[index])
