"""Checks of the statements on forward passes, parameter counts and backpropagation."""

from itertools import pairwise, product

import numpy as np

from tests.content.registry import check, gradient, identity, relu, same, sigmoid, slope

SIZES = range(1, 5)


def network(rng, *sizes):
    """A list of layers, each a pair of W and b."""
    return [(rng.normal(size=(m, n)), rng.normal(size=m)) for n, m in pairwise(sizes)]


def run(layers, x, f=identity):
    """The linear output for one sample or for rows of them; f is the hidden activation."""
    for w, b in layers[:-1]:
        x = f(x @ w.T + b)
    w, b = layers[-1]
    return x @ w.T + b


def is_affine(f, rng, inputs):
    p, q = rng.normal(size=(2, 50, inputs))
    return same(f(0.3 * p + 0.7 * q), 0.3 * f(p) + 0.7 * f(q))


def weights(rng, *sizes):
    return sum(w.size for w, _ in network(rng, *sizes))


def biases(rng, *sizes):
    return sum(b.size for _, b in network(rng, *sizes))


def count(rng, *sizes):
    return weights(rng, *sizes) + biases(rng, *sizes)


def loss(layers, x, f):
    return np.sum((run(layers, x, f) - 1) ** 2) / 2


def gradients(layers, x, f):
    """The loss's gradients by finite differences, shaped like the layers."""

    def by_layer(i, w, b):
        def swapped(w, b):
            return loss([*layers[:i], (w, b), *layers[i + 1 :]], x, f)

        return gradient(lambda w: swapped(w, b), w), gradient(lambda b: swapped(w, b), b)

    return [by_layer(i, w, b) for i, (w, b) in enumerate(layers)]


def trained(layers, x, f):
    for _ in range(10):
        pairs = zip(layers, gradients(layers, x, f), strict=True)
        layers = [(w - 0.02 * dw, b - 0.02 * db) for (w, b), (dw, db) in pairs]
    return layers


def with_equal_incoming(rng):
    (w, b), output = network(rng, 2, 2, 1)
    return [(w[[0, 0]], b[[0, 0]]), output]


def chain_slope(f, ws, bs, x):
    def output(a):
        for w, b in zip(ws, bs, strict=True):
            a = f(w * a + b)
        return a

    return slope(output, x, h=1e-3)


@check("forward.stacked-linear-layers")
def stacked_linear_layers(rng):
    layers = network(rng, 3, 5, 1, 4, 2)
    return is_affine(lambda x: run(layers, x), rng, 3)


@check("forward.deep-linear-curve")
def deep_linear_curve(rng):
    # The best mix of all the outputs of deep identity networks bounds what any one of them can do.
    x = np.linspace(0, 1, 21)[:, None]
    outputs = np.hstack([run(network(rng, 1, *[4] * depth), x) for depth in range(1, 9)])
    return same(outputs @ np.linalg.lstsq(outputs, x**2, rcond=1e-10)[0], x**2)


@check("forward.collapsed-bias")
def collapsed_bias(rng):
    (w1, b1), (w2, b2) = layers = network(rng, 3, 4, 2)
    x = rng.normal(size=(20, 3))
    return same(run(layers, x), run([(w2 @ w1, w2 @ b1 + b2)], x))


@check("forward.collapsed-weights")
def collapsed_weights(rng):
    w1, w2, x = rng.normal(size=(3, 2, 2))
    return same(run([(w1, 0), (w2, 0)], x), run([(w1 @ w2, 0)], x))


@check("forward.non-negative-relu")
def non_negative_relu(rng):
    layers = [(abs(w), abs(b)) for w, b in network(rng, 3, 4, 4, 2)]
    x = relu(rng.normal(size=(50, 3)))
    return same(relu(run(layers, x, relu)), run(layers, x))


@check("forward.positive-weights-relu")
def positive_weights_relu(rng):
    layers = [(abs(w), 0) for w, _ in network(rng, 2, 3, 1)]
    return is_affine(lambda x: run(layers, x, relu), rng, 2)


@check("forward.relu-pieces")
def relu_pieces(rng):
    layers, x = network(rng, 1, 4, 4, 1), np.linspace(-5, 5, 10001)[:, None]
    rises = np.diff(run(layers, x, relu).ravel())
    steepest = np.prod([np.linalg.norm(w) for w, _ in layers])
    bends = np.sum(abs(np.diff(rises)) > 1e-11)  # at most 4 + 5 × 4 corners, each seen twice
    return abs(rises).max() <= steepest * 0.001 and bends <= 48


@check("forward.relu-output-sign")
def relu_output_sign(rng):
    return all(run(network(rng, 2, 3, 1), rng.normal(size=2), relu)[0] >= 0 for _ in range(50))


@check("forward.batch-rows")
def batch_rows(rng):
    layers, x = network(rng, 3, 4), rng.normal(size=(5, 3))
    changed = np.vstack([rng.normal(size=3), x[1:]])
    return same(run(layers, changed)[1:], run(layers, x)[1:])


@check("forward.batch-bias")
def batch_bias(rng):
    [(w, b)], x = network(rng, 2, 3), rng.normal(size=(3, 2))
    return same(x @ w.T + np.outer(np.ones(3), b), x @ w.T + b[:, None])


@check("forward.zero-input-sigmoid")
def zero_input_sigmoid(rng):
    return same(sigmoid(run([(rng.normal(size=(5, 3)), 0)], np.zeros(3))), 0.5)


@check("forward.swapping-hidden-units")
def swapping_hidden_units(rng):
    (w1, b1), (w2, b2) = layers = network(rng, 2, 3, 2)
    order, x = [1, 0, 2], rng.normal(size=(50, 2))
    return same(run([(w1[order], b1[order]), (w2[:, order], b2)], x, relu), run(layers, x, relu))


@check("forward.doubling-the-input")
def doubling_the_input(rng):
    layers, x = network(rng, 2, 3, 1), rng.normal(size=(50, 2))
    return same(run(layers, 2 * x, relu), 2 * run(layers, x, relu))


@check("parameters.dense-layer")
def dense_layer(rng):
    return all(count(rng, n, m) == m * (n + 1) for n, m in product(SIZES, SIZES))


@check("parameters.biases-in-a-layer")
def biases_in_a_layer(rng):
    return all(count(rng, n, m) == m * n + n + m for n, m in product(SIZES, SIZES))


@check("parameters.bias-total")
def bias_total(rng):
    return biases(rng, 4, 5, 3) == 8


@check("parameters.inputs-and-biases")
def inputs_and_biases(rng):
    return all(biases(rng, n + 1, 3, 2) == biases(rng, n, 3, 2) + 1 for n in SIZES)


@check("parameters.weight-matrix-shape")
def weight_matrix_shape(rng):
    shapes = product(range(1, 7), repeat=2)
    return [(m, n) for m, n in shapes if fits(np.ones((m, n)), np.ones(3))] == [(3, 5)]


@check("parameters.bias-vector-length")
def bias_vector_length(rng):
    return any(fits(np.ones(shape), np.ones(5)) for shape in product(range(1, 7), repeat=2))


def fits(w, b):
    """Whether Wa + b takes 5 inputs to 3 net inputs, without broadcasting."""
    try:
        return (w @ np.ones(5)).shape == b.shape == (3,)
    except ValueError:
        return False


@check("parameters.batch-output-shape")
def batch_output_shape(rng):
    return all(run(network(rng, n, 10), np.ones((32, n))).shape == (32, 10) for n in SIZES)


@check("parameters.one-more-hidden-unit")
def one_more_hidden_unit(rng):
    return all(count(rng, n, h + 1, m) - count(rng, n, h, m) == n + m + 1 for n, h, m in product(SIZES, repeat=3))


@check("parameters.doubling-the-width")
def doubling_the_width(rng):
    return all(count(rng, n, 2 * h, m) == 2 * count(rng, n, h, m) for n, h, m in product(SIZES, repeat=3))


@check("parameters.inserting-a-layer")
def inserting_a_layer(rng):
    return any(count(rng, n, h, m) < count(rng, n, m) for n, h, m in product(SIZES, repeat=3))


@check("parameters.same-unit-total")
def same_unit_total(rng):
    return all(weights(rng, 2, g + h, 1) == weights(rng, 2, g, h, 1) for g, h in product(SIZES, SIZES))


@check("parameters.reversing-the-layers")
def reversing_the_layers(rng):
    return weights(rng, 6, 4, 2) == weights(rng, 2, 4, 6)


@check("parameters.product-of-sizes")
def product_of_sizes(rng):
    return weights(rng, 3, 4, 2) == 24


@check("backprop.weight-gradient")
def weight_gradient(rng):
    layers, x = network(rng, 2, 3, 2), rng.normal(size=2)
    (dw1, delta1), (dw2, delta2) = gradients(layers, x, np.tanh)  # nudging b nudges z alike
    return same(dw1, np.outer(delta1, x)) and same(dw2, np.outer(delta2, np.tanh(run(layers[:1], x))))


@check("backprop.bias-with-zero-input")
def bias_with_zero_input(rng):
    return same(gradients(network(rng, 2, 2, 1), np.zeros(2), np.tanh)[0][1], 0)


@check("backprop.paths-add")
def paths_add(rng):
    layers, x = network(rng, 2, 3, 4), rng.normal(size=2)
    (_, hidden), (_, output) = gradients(layers, x, np.tanh)
    return same(hidden, slope(np.tanh, run(layers[:1], x)) * (layers[1][0].T @ output))


@check("backprop.which-weights")
def which_weights(rng):
    layers, x = network(rng, 2, 2, 1), rng.normal(size=2)
    (_, hidden), (dw, output) = gradients(layers, x, np.tanh)
    return same(hidden, slope(np.tanh, run(layers[:1], x)) * ((layers[1][0] - 0.5 * dw).T @ output))


@check("backprop.twin-units")
def twin_units(rng):
    hidden, (v, c) = with_equal_incoming(rng)
    (w, b), (v, _) = trained([hidden, (v[:, [0, 0]], c)], rng.normal(size=(4, 2)), np.tanh)
    return same(w[0], w[1]) and same(b[0], b[1]) and same(v[0, 0], v[0, 1])


@check("backprop.equal-incoming-weights")
def equal_incoming_weights(rng):
    (dw, _), _ = gradients(with_equal_incoming(rng), rng.normal(size=2), np.tanh)
    return same(dw[0], dw[1])


@check("backprop.sigmoid-chain")
def sigmoid_chain(rng):
    # Each bias after the first cancels an input of 0.5, which makes the chain as steep as it can be.
    chains = [np.ones(10), *rng.uniform(-1, 1, (50, 10))]
    x = np.linspace(-3, 3, 61)
    steepest = max(abs(chain_slope(sigmoid, ws, np.r_[0, -ws[1:] / 2], x)).max() for ws in chains)
    return steepest <= 0.25**10 * (1 + 1e-5)


@check("backprop.relu-chain")
def relu_chain(rng):
    return all(same(chain_slope(relu, ws, np.zeros(10), 1.0), 1) for ws in rng.uniform(0.5, 2, (10, 10)))


@check("backprop.inactive-relu")
def inactive_relu(rng):
    layers, x = network(rng, 2, 12, 2), rng.normal(size=2)
    off = run(layers[:1], x) < 0
    (incoming, _), (outgoing, _) = gradients(layers, x, relu)
    return off.any() and same(incoming[off], 0) and same(outgoing[:, off], 0)


@check("backprop.hidden-targets")
def hidden_targets(rng):
    layers = network(rng, 2, 2, 1)
    return same(trained(layers, rng.normal(size=(4, 2)), np.tanh)[0][0], layers[0][0])


@check("backprop.all-zero-start")
def all_zero_start(rng):
    zeros = [(0 * w, 0 * b) for w, b in network(rng, 2, 2, 1)]
    (w, b), (v, c) = trained(zeros, rng.normal(size=(4, 2)), np.tanh)
    return same(w, 0) and same(b, 0) and same(v, 0) and not same(c, 0)


@check("backprop.large-starting-weights")
def large_starting_weights(rng):
    [(w, b)], x = network(rng, 2, 1), rng.normal(size=(50, 2))
    return np.all(slope(sigmoid, run([(3 * w, 3 * b)], x)) > slope(sigmoid, run([(w, b)], x)))
