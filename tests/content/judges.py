"""A judge for each statement template. It works from the words alone, with NumPy and finite differences."""

import re
from itertools import pairwise

import numpy as np

from tests.content.registry import gradient, relu, same, sigmoid, slope

NUMBER = r"(?<![\d.])-?\d+(?:\.\d+)?"


def softmax(*logits):
    return np.exp(logits) / np.exp(logits).sum()


def parameters(*sizes):
    return sum(np.ones((int(m), int(n) + 1)).size for n, m in pairwise(sizes))


def logit(a):
    return np.log(a / (1 - a))


def gate(text, _zero, _one, w1, w2, b):
    column = [int(w1 * p + w2 * q + b >= 0) for p in (0, 1) for q in (0, 1)]
    tables = {"AND": [0, 0, 0, 1], "OR": [0, 1, 1, 1], "NAND": [1, 1, 1, 0], "NOR": [1, 0, 0, 0]}
    return column == tables[text.split()[-1].rstrip(".")]


def on_a_line(text, alone, *others):
    cuts = np.arange(-10, 12) + 0.5
    return ("cannot" not in text) == any(all((x > cut) != (alone > cut) for x in others) for cut in cuts)


def scaled_input(_, layers, output, factor, claimed):
    weights = np.random.default_rng(0).uniform(0.5, 2, (int(layers), 2, 2))

    def network(x):
        for layer in weights:
            x = relu(layer @ x)
        return x[0]

    return same(claimed / output, network(factor * np.ones(2)) / network(np.ones(2)))


def descend(loss, w, eta, steps):
    for _ in range(steps):
        w -= eta * slope(loss, w)
    return w


def convergence(text, a, bottom, start, eta):
    return ("converges" in text) == (abs(descend(lambda w: a * (w - bottom) ** 2, start, eta, 5) - bottom) < bottom)


def logit_gradient(_, p1, p2, p3, true, asked, claimed):
    return same(claimed, gradient(lambda z: -np.log(softmax(*z)[int(true) - 1]), np.log([p1, p2, p3]))[int(asked) - 1])


JUDGES = {
    "perceptron.side": lambda text, w1, w2, b, x1, x2: ("positive" in text) == (np.dot([w1, w2], [x1, x2]) + b > 0),
    "perceptron.shift": lambda _, eta, db, x1, x2, said: same(said, np.dot([eta * x1, eta * x2, db], [x1, x2, 1])),
    "perceptron.mistake-bound": lambda _, radius, margin, said: same(said, radius**2 / margin**2),
    "separability.gate": gate,
    "separability.on-a-line": on_a_line,
    "separability.votes": lambda _, n, _0, _1, w, b, said, _s: said == min(k for k in range(int(n)) if w * k + b >= 0),
    "activations.sigmoid-slope": lambda _, a, said: same(said, slope(sigmoid, logit(a))),
    "activations.tanh-from-sigmoid": lambda _, two, a, said: same(said, np.tanh(logit(a) / two)),
    "activations.leaky-sum": lambda _, leak, p, q, said: same(said, max(p, leak * p) + max(q, leak * q)),
    "forward.active-unit": lambda text, x1, x2, w1, w2, b: ("zero" in text) == (relu(w1 * x1 + w2 * x2 + b) == 0),
    "forward.merged-bias": lambda _, w1, b1, w2, b2, said: said == np.polyval([w2, b2], np.polyval([w1, b1], 0)),
    "forward.scaled-input": scaled_input,
    "parameters.total": lambda _, n, h, m, said: said == parameters(n, h, m),
    "parameters.one-more-unit": lambda _, n, h, m, said: said == parameters(n, h + 1, m) - parameters(n, h, m),
    "parameters.inputs-of-a-layer": lambda _, m, total, said: total == parameters(said, m),
    "softmax.logs-as-logits": lambda _, a, b, c, said: same(said, softmax(*np.log([a, b, c]))[0]),
    "softmax.shifted-logits": lambda _, *logits: same(softmax(*logits[:3]), softmax(*logits[3:])),
    "softmax.logit-gradient": logit_gradient,
    "losses.mean-squared": lambda _, y1, y2, t1, t2, said: same(said, np.mean(np.square([y1 - t1, y2 - t2]))),
    "losses.binary-value": lambda _, y, t, said: same(np.log(said), t * np.log(y) + (1 - t) * np.log(1 - y)),
    "losses.penalty": lambda _, w1, w2, strength, two, said: same(said, strength / two * np.hypot(w1, w2) ** 2),
    "descent.one-step": lambda _, a, w, eta, said: same(said, descend(lambda w: a * w**2, w, eta, 1)),
    "descent.convergence": convergence,
    "descent.updates": lambda _, n, size, epochs, said: said == epochs * len(np.arange(0, n, size)),
    "backprop.weight-gradient": lambda _, delta, x, w, said: same(said, slope(lambda w: delta * w * x, w)),
    "backprop.two-paths": lambda _, w1, w2, d1, d2, said: same(said, slope(lambda h: d1 * w1 * h + d2 * w2 * h, 1)),
    "backprop.through-a-sigmoid": lambda _, a, up, said: same(said, slope(lambda z: up * sigmoid(z), logit(a))),
}


def holds(template, text):
    numbers = map(float, re.findall(NUMBER, text.replace("−", "-")))
    return bool(JUDGES[template](text, *numbers))
