"""Checks of the statements on the terms and notations of books, and on starting weights."""

from itertools import product

import numpy as np

from tests.content.classifiers import CORNERS, XOR, labellings
from tests.content.networks import count, gradients, is_affine, network, run, trained
from tests.content.objectives import binary
from tests.content.registry import check, gradient, identity, relu, same, sigmoid, slope

Z = np.arange(-16, 17) / 4 + 0.125  # none is on a ReLU's corner


def fewest_hidden_units(*, skips):
    hidden, direct = labellings(CORNERS), [CORNERS] if skips else []
    if XOR in hidden:
        return 0
    for n in (1, 2):
        if any(XOR in labellings(np.column_stack([*units, *direct])) for units in product(hidden, repeat=n)):
            return n
    raise AssertionError("two units were not enough")


def all_zero():
    return [(np.zeros((2, 2)), np.zeros(2)), (np.zeros((1, 2)), np.zeros(1))]


def are_twins(layers):
    (w, b), (out, _) = layers
    return same(w[0], w[1]) and same(b[0], b[1]) and same(out[0, 0], out[0, 1])


def ridge(x, t, strength):
    return np.linalg.solve(x.T @ x + strength * np.eye(x.shape[1]), x.T @ t)


def bias_and_variance_of(fits, truth):
    return np.sum((np.mean(fits, axis=0) - truth) ** 2), np.sum(np.var(fits, axis=0))


def categorical(p, t):
    return -np.sum(t * np.log(p))


def deltas(layers, x):
    """A bias's gradient is its unit's δ."""
    return [db for _, db in gradients(layers, x, np.tanh)]


def sample_gradients(rng):
    """Each sample's gradient, and that of the mean loss."""
    x, t, w = rng.normal(size=(6, 2)), rng.normal(size=6), rng.normal(size=2)
    return gradient(lambda w: (x @ w - t) ** 2, w).T, gradient(lambda w: np.mean((x @ w - t) ** 2), w)


@check("perceptron.boundary-hyperplane")
def boundary_hyperplane(rng):
    w, b, x = rng.normal(size=5), rng.normal(), rng.normal(size=(20, 5))
    on_it = x - np.outer(x @ w + b, w) / (w @ w)
    return same(on_it @ w + b, 0) and np.linalg.matrix_rank(on_it - on_it[0], tol=1e-9) == 4


@check("perceptron.hyperplane-origin")
def hyperplane_origin(rng):
    return all(same(rng.normal(size=2) @ np.zeros(2) + b, 0) for b in Z)


@check("perceptron.doubling-the-change")
def doubling_the_change(rng):
    w, x = rng.normal(size=(2, 3))
    once, twice = (w + eta * -1 * x for eta in (0.3, 0.6))
    return same(twice - w, 2 * (once - w))


@check("perceptron.fixed-bias-change")
def fixed_bias_change(rng):
    w, x = rng.normal(size=(2, 3))
    return same((w + 0.3 * x) @ x - w @ x, 0.3 * (x @ x + 1))


@check("separability.fewest-hidden-units")
def fewest_is_two(rng):
    return fewest_hidden_units(skips=False) == 2


@check("separability.a-unit-for-each-row")
def a_unit_for_each_row(rng):
    return fewest_hidden_units(skips=False) >= 4


@check("separability.minsky-and-papert")
def minsky_and_papert(rng):
    return fewest_hidden_units(skips=False) > 0


@check("activations.relu-ignores-factor")
def relu_ignores_factor(rng):
    return all(same(relu(Z), relu(a * Z)) for a in Z[Z > 0])


@check("activations.relu-same-when-negative")
def relu_same_when_negative(rng):
    return all(same(relu(Z[Z < 0]), relu(a * Z[Z < 0])) for a in Z[Z > 0])


@check("activations.relu-keeps-gradient")
def relu_keeps_gradient(rng):
    return same(slope(relu, Z[Z > 0]), 1) and np.all(slope(sigmoid, Z) <= 0.25)


@check("activations.dying-relu-rate")
def dying_relu_rate(rng):
    return same(slope(relu, rng.uniform(10, 100, 20)), 0)


@check("activations.identity-slope")
def identity_slope(rng):
    return same(slope(identity, 10 * Z), 1)


@check("activations.identity-of-negative")
def identity_of_negative(rng):
    return same(identity(Z[Z < 0]), relu(Z[Z < 0]))


@check("forward.dense-is-affine")
def dense_is_affine(rng):
    layers = network(rng, 3, 4)
    return is_affine(lambda x: run(layers, x), rng, 3)


@check("forward.affine-keeps-zero")
def affine_keeps_zero(rng):
    return same(run(network(rng, 3, 4), np.zeros(3)), 0)


@check("forward.mlp-is-affine")
def mlp_is_affine(rng):
    layers = network(rng, 3, 4, 1)
    return is_affine(lambda x: run(layers, x, sigmoid), rng, 3)


@check("forward.layer-superscript")
def layer_superscript(rng):
    (_, first_biases), (second_weights, _) = network(rng, 3, 4, 2)
    return second_weights.shape[1] == len(first_biases)


@check("forward.doubling-without-biases")
def doubling_without_biases(rng):
    layers, x = [(w, 0 * b) for w, b in network(rng, 3, 4, 4, 2)], rng.normal(size=(30, 3))
    return same(run(layers, 2 * x, relu), 2 * run(layers, x, relu))


@check("parameters.two-equal-layers")
def two_equal_layers(rng):
    return len(set(np.diff([count(rng, 4, h, h, 3) for h in range(1, 6)]))) == 1


@check("parameters.doubling-two-layers")
def doubling_two_layers(rng):
    between = {h: network(rng, 4, h, h, 3)[1][0].size for h in range(1, 9)}
    return all(between[2 * h] == 4 * between[h] for h in range(1, 5))


@check("softmax.categorical-value")
def categorical_value(rng):
    p = rng.dirichlet(np.ones(4))
    return all(same(categorical(p, t), -np.log(p[true])) for true, t in enumerate(np.eye(4)))


@check("softmax.categorical-others")
def categorical_others(rng):
    losses = [categorical(np.r_[0.4, 0.6 * rest], np.eye(4)[0]) for rest in rng.dirichlet(np.ones(3), 20)]
    return not same(losses, losses[0])


@check("losses.hat-slope")
def hat_slope(rng):
    return same(slope(lambda output: (1.5 - output) ** 2 / 2, Z), Z - 1.5)


@check("losses.hat-cross-entropy")
def hat_cross_entropy(rng):
    return same(slope(lambda z: binary(sigmoid(z), 1), Z), 1 - sigmoid(Z))


@check("losses.logistic-regression-unit")
def logistic_regression_unit(rng):
    z = rng.normal(size=(200, 3)) @ rng.normal(size=3) + rng.normal()
    return np.array_equal(sigmoid(z) > 0.5, z > 0)


@check("losses.logistic-regression-range")
def logistic_regression_range(rng):
    return np.any(sigmoid(10 * Z) > 1)


@check("losses.logistic-regression-xor")
def logistic_regression_xor(rng):
    weights = rng.normal(scale=5, size=(5000, 3))
    return XOR in set(map(tuple, sigmoid(weights[:, :2] @ CORNERS.T + weights[:, 2:]) > 0.5))


@check("losses.regularisation-shrinks")
def regularisation_shrinks(rng):
    x, t = rng.normal(size=(10, 4)), rng.normal(size=10)
    plain, penalised = ridge(x, t, 0), ridge(x, t, 2)
    return penalised @ penalised < plain @ plain and np.sum((x @ penalised - t) ** 2) > np.sum((x @ plain - t) ** 2)


@check("losses.penalty-cures-underfitting")
def penalty_cures_underfitting(rng):
    x = rng.uniform(0, 2, size=(20, 1))
    t = x[:, 0] ** 3
    return np.any(np.diff([np.sum((x @ ridge(x, t, strength) - t) ** 2) for strength in range(9)]) < 0)


@check("losses.bias-and-variance")
def bias_and_variance(rng):
    x, truth = rng.normal(size=(10, 4)), rng.normal(size=4)
    targets = x @ truth + rng.normal(size=(500, 10))
    weak, strong = (bias_and_variance_of([ridge(x, t, strength) for t in targets], truth) for strength in (0.1, 10))
    return strong[0] > weak[0] and strong[1] < weak[1]


@check("losses.overfitting-variance")
def overfitting_variance(rng):
    x = np.linspace(-1, 1, 8)
    through_every_point = [np.polyval(np.polyfit(x, x**2 + noise, 7), x) for noise in rng.normal(size=(200, 8))]
    bias, variance = bias_and_variance_of(through_every_point, x**2)
    return bias > variance


@check("descent.gradient-direction")
def gradient_direction(rng):
    def bowl(w):
        return w[0] ** 2 + 3 * w[1] ** 2 + w[0] * w[1]

    w, angles = rng.normal(size=2), np.linspace(0, 2 * np.pi, 3600)
    best = min(np.c_[np.cos(angles), np.sin(angles)], key=lambda direction: bowl(w + 1e-5 * direction))
    uphill = gradient(bowl, w)
    return np.allclose(best, -uphill / np.linalg.norm(uphill), atol=0.01)


@check("descent.gradient-is-a-number")
def gradient_is_a_number(rng):
    _, entries = sample_gradients(rng)
    return same(entries, entries.sum())


@check("descent.sgd-on-average")
def sgd_on_average(rng):
    each, whole = sample_gradients(rng)
    return same(each.mean(axis=0), whole)


@check("descent.sgd-direction")
def sgd_direction(rng):
    each, whole = sample_gradients(rng)
    return same(each @ whole, np.linalg.norm(each, axis=1) * np.linalg.norm(whole))


@check("backprop.zero-start-sigmoid")
def zero_start_sigmoid(rng):
    layers = trained(all_zero(), rng.normal(size=2), sigmoid)
    return are_twins(layers) and all(np.all(np.abs(w) > 1e-6) for w, _ in layers)


@check("backprop.zero-start-frozen")
def zero_start_frozen(rng):
    return all(same(w, 0) for w, _ in trained(all_zero(), rng.normal(size=2), sigmoid))


@check("backprop.random-initialisation")
def random_initialisation(rng):
    return not are_twins(gradients(network(rng, 2, 2, 1), rng.normal(size=2), sigmoid))


@check("backprop.constant-initialisation")
def constant_initialisation(rng):
    return not are_twins(trained([(w + 0.5, b) for w, b in all_zero()], rng.normal(size=2), sigmoid))


@check("backprop.matrix-delta")
def matrix_delta(rng):
    layers, x = network(rng, 2, 3, 2), rng.normal(size=2)
    hidden = np.tanh(run(layers[:1], x))
    return same(gradients(layers, x, np.tanh)[1][0], np.outer(deltas(layers, x)[1], hidden))


@check("backprop.matrix-no-transpose")
def matrix_no_transpose(rng):
    layers, x = network(rng, 2, 2, 2), rng.normal(size=2)
    first, second = deltas(layers, x)
    return same(first, (layers[1][0] @ second) * slope(np.tanh, run(layers[:1], x)))
