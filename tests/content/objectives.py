"""Checks of the statements on losses and gradient descent."""

import numpy as np

from tests.content.registry import check, gradient, same, sigmoid, slope

Z = np.arange(-16, 17) / 4


def binary(y, t):
    return -t * np.log(y) - (1 - t) * np.log(1 - y)


def half_squared(y, t):
    return (y - t) ** 2 / 2


def delta(loss, z, t):
    return slope(lambda z: loss(sigmoid(z), t), z)


def descend(loss, w, eta, steps=1):
    for _ in range(steps):
        w = w - eta * slope(loss, w, h=1e-4)
    return w


def quadratics(rng):
    """Fifty quadratics side by side: their loss, second derivatives, minima and starting points."""
    curvature, minimum, start = rng.uniform(0.5, 5, 50), *rng.normal(size=(2, 50))
    return lambda w: curvature * (w - minimum) ** 2 / 2, curvature, minimum, start


def double_well(w):
    return (w**2 - 1) ** 2


def fit(x, t, reduce=np.sum):
    """The loss of y = wx, as a function of w."""
    return lambda w: reduce(half_squared(w * x, t))


@check("losses.effect-of-the-half")
def effect_of_the_half(rng):
    t = rng.normal(size=(5, 1))
    half, whole = (lambda y: half_squared(y, t).sum(axis=0)), (lambda y: ((y - t) ** 2).sum(axis=0))
    return same(slope(whole, Z), 2 * slope(half, Z)) and whole(Z).argmin() == half(Z).argmin()


@check("losses.squared-error-slope")
def squared_error_slope(rng):
    return same(slope(lambda y: (y - 1) ** 2, Z), Z - 1)


@check("losses.sigmoid-cross-entropy-delta")
def sigmoid_cross_entropy_delta(rng):
    return all(same(delta(binary, Z, t), sigmoid(Z) - t) for t in (0, 0.3, 1))


@check("losses.sigmoid-squared-delta")
def sigmoid_squared_delta(rng):
    return all(same(delta(half_squared, Z, t), sigmoid(Z) - t) for t in (0, 1))


@check("losses.saturation-squared")
def saturation_squared(rng):
    return same(delta(half_squared, -25, 1), 0)


@check("losses.saturation-cross-entropy")
def saturation_cross_entropy(rng):
    return same(delta(binary, -25, 1), 0)


@check("losses.binary-at-a-half")
def binary_at_a_half(rng):
    return same(binary(0.5, np.array([0, 1])), np.log(2))


@check("losses.binary-upper-limit")
def binary_upper_limit(rng):
    return all(binary(sigmoid(Z), t).max() <= 1 for t in (0, 1))


@check("losses.unbounded-targets")
def unbounded_targets(rng):
    z = 10 * Z
    return sigmoid(z).max() < 5 <= z.max()


@check("losses.several-labels")
def several_labels(rng):
    shares = np.exp(rng.normal(0, 5, (1000, 3)))
    return np.any(np.sum(shares / shares.sum(axis=1, keepdims=True) >= 0.9, axis=1) >= 2)


@check("losses.penalty-gradient")
def penalty_gradient(rng):
    w, strength = rng.normal(size=4), rng.uniform()
    return same(gradient(lambda w: strength * w @ w, w), 2 * strength * w)


@check("losses.penalty-sign")
def penalty_sign(rng):
    return np.linalg.norm([2, -3]) ** 2 < np.linalg.norm([2, 0]) ** 2


@check("losses.penalty-at-perfect-fit")
def penalty_at_perfect_fit(rng):
    x = rng.normal(size=5)
    return all(fit(x, w * x)(w) + 0.1 * w**2 > 0 for w in Z[Z != 0])


@check("losses.absolute-error-slope")
def absolute_error_slope(rng):
    errors = Z[Z != 0]
    return same(abs(slope(abs, 2 * errors)), 2 * abs(slope(abs, errors)))


@check("losses.best-constant")
def best_constant(rng):
    t = rng.exponential(size=9)
    return same(descend(fit(1, t, np.mean), 0, 0.5, 60), t.mean())


@check("losses.loss-and-accuracy")
def loss_and_accuracy(rng):
    before, after = rng.uniform(0.01, 0.99, (2, 500, 2))  # two samples, both with target 1
    lowered = binary(after, 1).mean(axis=1) < binary(before, 1).mean(axis=1)
    return np.all(((after > 0.5).sum(axis=1) >= (before > 0.5).sum(axis=1))[lowered])


@check("descent.small-step")
def small_step(rng):
    w = rng.normal(size=50)
    return np.all(double_well(descend(double_well, w, 1e-4)) < double_well(w))


@check("descent.convex-step")
def convex_step(rng):
    loss, _, _, start = quadratics(rng)
    return all(np.all(loss(descend(loss, start, eta)) <= loss(start)) for eta in (0.1, 1, 10))


@check("descent.rate-threshold")
def rate_threshold(rng):
    loss, curvature, minimum, start = quadratics(rng)
    return same(descend(loss, start, np.linspace(0.02, 1.98, 50) / curvature, 1200), minimum)


@check("descent.overshooting")
def overshooting(rng):
    loss, curvature, minimum, start = quadratics(rng)
    eta = np.linspace(0.1, 2.2, 50) / curvature
    overshot = (descend(loss, start, eta) - minimum) * (start - minimum) < 0
    return np.all((loss(descend(loss, start, eta, 30)) > loss(start))[overshot])


@check("descent.one-step-landing")
def one_step_landing(rng):
    loss, curvature, minimum, start = quadratics(rng)
    return same(descend(loss, start, 1 / curvature), minimum)


@check("descent.zero-gradient")
def zero_gradient(rng):
    flat = Z[abs(slope(double_well, Z)) < 1e-7]
    return all(double_well(w) <= min(double_well(w - 0.01), double_well(w + 0.01)) for w in flat)


@check("descent.starting-point")
def starting_point(rng):
    ends = descend(double_well, np.array([-0.5, 0.5]), 0.1, 100)
    return same(double_well(ends), 0) and not same(*ends)


@check("descent.updates-and-batch-size")
def updates_and_batch_size(rng):
    return len(range(0, 1000, 100)) == 2 * len(range(0, 1000, 50))


@check("descent.stochastic-epoch")
def stochastic_epoch(rng):
    (x, t), w = rng.normal(size=(2, 5)), 1.0
    for sample in zip(x, t, strict=True):
        w = descend(fit(*sample), w, 0.1)
    return same(w, descend(fit(x, t), 1.0, 0.1))


@check("descent.stochastic-step")
def stochastic_step(rng):
    x, t = rng.normal(size=(2, 20))
    mean, losses = fit(x, t, np.mean), [fit(*sample) for sample in zip(x, t, strict=True)]
    moves = [(loss, descend(loss, 1.0, 0.1)) for loss in losses]
    return any(loss(w) < loss(1.0) and mean(w) > mean(1.0) for loss, w in moves)


@check("descent.step-length")
def step_length(rng):
    moves = abs(np.diff([descend(np.square, 4.0, 0.25, steps) for steps in range(4)]))
    return same(moves, moves[0])


@check("descent.sum-and-mean")
def sum_and_mean(rng):
    x, t = rng.normal(size=(2, 7))
    return same(descend(fit(x, t), 1.0, 0.1), descend(fit(x, t, np.mean), 1.0, 7 * 0.1))


@check("descent.decay-amount")
def decay_amount(rng):
    w = Z[Z != 0]
    moves = abs(descend(lambda w: 0.3 / 2 * w**2, w, 0.1) - w)
    return same(moves, moves[0])


@check("descent.decay-factor")
def decay_factor(rng):
    eta, strength = rng.uniform(size=2)
    return same(descend(lambda w: strength / 2 * w**2, Z, eta), (1 - eta * strength) * Z)


@check("descent.decay-and-training-error")
def decay_and_training_error(rng):
    x, t = rng.normal(size=(12, 3)), rng.normal(size=12)

    def error(strength):
        return np.sum((x @ np.linalg.solve(x.T @ x + strength * np.eye(3), x.T @ t) - t) ** 2)

    return any(error(strength) < error(0) for strength in np.logspace(-3, 3, 25))
