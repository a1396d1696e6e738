"""A simulated learner: works a problem on paper, in floats, sharing no code with the engine."""

import math
from dataclasses import dataclass

# What is shortened within a step: nothing; slopes and exponentials; those and every product; or
# the same with a hidden delta's factors multiplied strictly from the left.
STYLES = ("between", "slopes", "inside", "leftwards")


@dataclass
class Learner:
    places: int | None = None
    truncates: bool = False
    style: str = "between"
    mistake: str = ""
    at: str = ""  # the step where the mistake is made; empty for every step where it applies

    def cut(self, value):
        if self.places is None:
            return value
        if self.truncates:
            return math.trunc(round(value * 10**self.places, 6)) / 10**self.places
        return round(value, self.places)

    def text(self, value):
        return repr(value) if self.places is None else f"{value:.{self.places}f}"

    def work(self, keys):
        """Every step's value by id. `chances` then lists each (mistake, step) that could have been."""
        self.values, self.uncut, self.chances = {}, {}, []
        (self._collapse if keys["kind"] == "collapse" else self._network)(keys)
        return self.values

    def _errs(self, mistake, step, possible=True):
        if possible:
            self.chances.append((mistake, step))
        return possible and self.mistake == mistake and self.at in ("", step)

    def _write(self, step, value):
        self.values[step], self.uncut[step] = self.cut(value), value
        return self.values[step]

    def _product(self, value):
        return self.cut(value) if self.style in ("inside", "leftwards") else value

    def _aside(self, value):
        return value if self.style == "between" else self.cut(value)

    def _dot(self, these, those):
        return sum(self._product(a * b) for a, b in zip(these, those, strict=True))

    def _collapse(self, keys):
        first = keys["layers"][0]
        merged, biases = first["weights"], first.get("bias")
        for number, layer in enumerate(keys["layers"][1:], 2):
            rows, columns, before = layer["weights"], list(zip(*merged, strict=True)), merged
            merged = [[0] * len(columns) for _ in rows]
            for j, row in enumerate(rows):
                for i, column in enumerate(columns):
                    step, value = f"w.{number}.{j + 1}.{i + 1}", self._dot(row, column)
                    if self._errs("product-reversed", step, len(rows) == len(row) == len(columns)):
                        value = self._dot(before[j], [other[i] for other in rows])
                    merged[j][i] = self._write(step, value)
            if biases:
                biases = [
                    self._write(f"b.{number}.{j + 1}", self._dot(row, biases) + layer["bias"][j])
                    for j, row in enumerate(rows)
                ]

    def _network(self, keys):
        layers = keys["layers"]
        if isinstance(keys["x"][0], list):
            for time, x in enumerate(keys["x"], 1):
                self._forward(layers, x, f"@{time}" if time > 1 else "")
            return
        for time in range(1, keys.get("epochs", 1) + 1):
            at = f"@{time}" if time > 1 else ""
            zs, outputs = self._forward(layers, keys["x"], at)
            if "loss" in keys:
                layers = self._backward(keys, layers, zs, outputs, at)

    def _forward(self, layers, x, at):
        zs, outputs = [], [x]
        for number, layer in enumerate(layers, 1):
            rows, name = layer["weights"], layer["activation"]
            biases, z, a = layer.get("bias") or [0] * len(rows), [], []
            for j, row in enumerate(rows):
                step = f"z.{number}.{j + 1}{at}"
                if self._errs("weights-transposed", step, len(rows) == len(row) > 1):
                    row = [other[j] for other in rows]
                bias = 0 if self._errs("bias-dropped", step, "bias" in layer) else biases[j]
                z.append(self._write(step, self._dot(row, outputs[-1]) + bias))
            for j, net in enumerate(z):
                step, value = f"a.{number}.{j + 1}{at}", self._activate(layer, net, z)
                if self._errs("activation-skipped", step, name != "linear"):
                    value = net
                if self._errs("sigmoid-sign", step, name == "sigmoid"):
                    value = self._activate(layer, -net, z)
                if self._errs("wrong-activation", step, name in ("sigmoid", "tanh")):
                    value = self._activate({"activation": "tanh" if name == "sigmoid" else "sigmoid"}, net, z)
                if self._errs("bias-after-activation", step, "bias" in layer and name not in ("linear", "softmax")):
                    value = self._activate(layer, net - biases[j], z) + biases[j]
                if self._errs("not-exponentiated", step, name == "softmax"):
                    value = net / sum(z)
                a.append(self._write(step, value))
            zs.append(z)
            outputs.append(a)
        return zs, outputs

    def _activate(self, layer, z, whole):
        match layer["activation"]:
            case "relu":
                return max(z, 0)
            case "leaky-relu":
                return z if z > 0 else layer["leak"] * z
            case "sigmoid":
                return 1 / (1 + self._aside(math.exp(-z)))
            case "tanh":
                return math.tanh(z)
            case "softmax":
                return self._aside(math.exp(z)) / sum(self._aside(math.exp(other)) for other in whole)
        return z

    def _through(self, keys, layer, step, blame, z, a):
        """blame × f′(z)."""
        name = layer["activation"]
        if self._errs("slope-dropped", step, name in ("sigmoid", "tanh", "leaky-relu")):
            return blame
        if self._errs("dead-unit-passes", step, name == "relu" and z < 0):
            return blame
        if self._errs("slope-of-z", step, name in ("sigmoid", "tanh")):
            a = z
        if name == "sigmoid" and self.style == "leftwards":
            return self._product(blame * a) * (1 - a)
        if name in ("sigmoid", "tanh"):
            return blame * self._aside(a * (1 - a) if name == "sigmoid" else 1 - a * a)
        active = name == "linear" or z > 1e-12 or (abs(z) <= 1e-12 and keys.get("relu_at_zero"))
        return blame if active else blame * layer.get("leak", 0)

    def _loss(self, keys, ys, ts, step):
        name = keys["loss"]
        if "squared" in name:
            halved = (name == "half-squared") != self._errs("half-confused", step)
            return sum(self._product((y - t) ** 2) for y, t in zip(ys, ts, strict=True)) / (1 + halved)
        if name == "absolute":
            return sum(abs(y - t) for y, t in zip(ys, ts, strict=True))
        if name == "output":
            return ys[0]
        log = math.log10 if self._errs("log-base", step) else math.log
        pairs = [(y, t) for y, t in zip(ys, ts, strict=True) if t or name == "binary-cross-entropy"]
        return -sum(self._product(log(y if t else 1 - y)) for y, t in pairs)

    def _output_delta(self, keys, layer, index, z, y, t):
        name, step = keys["loss"], "delta" + index
        if name == "output":
            return self._through(keys, layer, step, 1, z, y)
        if keys.get("factors"):
            outer = (-1 / y if t else 1 / (1 - y)) if "entropy" in name else self._error(name, "da" + index, y, t)
            outer, inner = self._write("da" + index, outer), self._write("slope" + index, y * (1 - y))
            return outer if self._errs("slope-dropped", step) else outer * inner
        error = self._error(name, step, y, t)
        if "entropy" in name:
            return error * y * (1 - y) if self._errs("slope-with-cross-entropy", step) else error
        return self._through(keys, layer, step, error, z, y)

    def _error(self, name, step, y, t):
        error = round(t - y if self._errs("error-reversed", step) else y - t, 14)
        if name == "absolute":
            return (error > 0) - (error < 0)
        return error * (1 + ((name == "squared") != self._errs("half-confused", step, "squared" in name)))

    def _backward(self, keys, layers, zs, outputs, at):
        target, sign, eta = keys.get("target", 0), keys.get("delta_sign", 1), keys.get("eta")
        ts = target if isinstance(target, list) else [target]
        self._write("loss" + at, self._loss(keys, outputs[-1], ts, "loss" + at))
        updated, above = list(layers), []
        for number in range(len(layers), 0, -1):
            layer, deltas = layers[number - 1], []
            for j, (z, a) in enumerate(zip(zs[number - 1], outputs[number], strict=True)):
                index = f".{number}.{j + 1}{at}"
                step = "delta" + index
                if not above:
                    deltas.append(self._write(step, sign * self._output_delta(keys, layer, index, z, a, ts[j])))
                    continue
                source = updated if self._errs("new-weight-used", step, bool(eta)) else layers
                weights = [row[j] for row in source[number]["weights"]]
                if self._errs("weight-dropped", step):
                    weights = [1] * len(above)
                if self._errs("path-missed", step, len(above) > 1):
                    weights = weights[:1] + [0] * (len(above) - 1)
                deltas.append(self._write(step, self._through(keys, layer, step, self._dot(above, weights), z, a)))
            signed = [sign * delta for delta in deltas]
            updated[number - 1] = self._update(keys, layer, number, signed, outputs, at)
            above = deltas
        return updated

    def _update(self, keys, layer, number, deltas, outputs, at):
        def descend(step, old, gradient):
            gradient = self._write("d" + step, gradient)
            if "eta" not in keys:
                return old
            eta = 1 if self._errs("eta-dropped", step) else keys["eta"]
            return self._write(step, old + self._product(eta * gradient) * (1 if self._errs("ascent", step) else -1))

        new = layer | {"weights": [list(row) for row in layer["weights"]]}
        for j, (row, delta) in enumerate(zip(new["weights"], deltas, strict=True)):
            for i, sent in enumerate(outputs[number - 1]):
                step = f"w.{number}.{j + 1}.{i + 1}{at}"
                sent = 1 if self._errs("input-dropped", "d" + step) else sent
                sent = outputs[number][j] if self._errs("wrong-end", "d" + step) else sent
                row[i] = descend(step, row[i], delta * sent)
        if "bias" in layer and keys.get("train_bias", True):
            new["bias"] = [descend(f"b.{number}.{j + 1}{at}", b, deltas[j]) for j, b in enumerate(layer["bias"])]
        return new
