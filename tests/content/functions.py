"""Checks of the statements on activations and softmax."""

import numpy as np

from tests.content.registry import check, gradient, relu, same, sigmoid, slope, step

GRID = np.arange(-40, 41) / 4  # holds 0 exactly
H = 1e-7


def leaky(z):
    return np.maximum(0.01 * z, z)


def jumps(f):
    return GRID[np.maximum(abs(f(GRID + H) - f(GRID)), abs(f(GRID - H) - f(GRID))) > 1e-3]


def corners(f):
    return GRID[abs((f(GRID + H) - f(GRID)) - (f(GRID) - f(GRID - H))) / H > 1e-3]


def scales(a, x):
    """Whether ReLU(ax) = a·ReLU(x), with a row for each a and a column for each x."""
    return relu(np.outer(a, x)) == np.outer(a, relu(x))


def relu_unit_gradient(w, inputs, targets):
    return gradient(lambda w: np.sum((relu(inputs @ w) - targets) ** 2), w)


def softmax(z):
    return np.exp(z) / np.exp(z).sum(axis=-1, keepdims=True)


def cross_entropy(z, target=0):
    return -np.log(softmax(z)[..., target])


def logits(rng, classes=4):
    return rng.normal(0, 2, (50, classes))


@check("activations.relu-continuity")
def relu_continuity(rng):
    return jumps(relu).size == 0


@check("activations.relu-at-the-join")
def relu_at_the_join(rng):
    return 0 in jumps(relu)


@check("activations.relu-derivative")
def relu_derivative(rng):
    return corners(relu).size == 1


@check("activations.relu-smoothness")
def relu_smoothness(rng):
    return corners(relu).size == 0 and same(slope(relu, 0), 0)


@check("activations.relu-scales")
def relu_scales(rng):
    return scales(GRID[GRID >= 0], GRID).all()


@check("activations.relu-real-factor")
def relu_real_factor(rng):
    return scales(GRID, GRID[GRID >= 0]).all()


@check("activations.relu-negative-factor")
def relu_negative_factor(rng):
    return (scales(GRID[GRID < 0], GRID) == (GRID == 0)).all()


@check("activations.relu-of-a-sum")
def relu_of_a_sum(rng):
    return same(relu(np.add.outer(GRID, GRID)), np.add.outer(relu(GRID), relu(GRID)))


@check("activations.relu-both-signs")
def relu_both_signs(rng):
    return same(relu(GRID) + relu(-GRID), abs(GRID))


@check("activations.leaky-relu-corner")
def leaky_relu_corner(rng):
    return corners(leaky).size == 0


@check("activations.sigmoid-range")
def sigmoid_range(rng):
    return np.all((sigmoid(3 * GRID) > 0) & (sigmoid(3 * GRID) < 1))


@check("activations.sigmoid-of-minus-z")
def sigmoid_of_minus_z(rng):
    return same(sigmoid(-GRID), -sigmoid(GRID))


@check("activations.sigmoid-largest-slope")
def sigmoid_largest_slope(rng):
    return same(slope(sigmoid, 0), 0.25) and slope(sigmoid, GRID[GRID != 0]).max() < 0.249


@check("activations.tanh-largest-slope")
def tanh_largest_slope(rng):
    return slope(np.tanh, GRID).max() <= 0.25 + H


@check("activations.tanh-centre")
def tanh_centre(rng):
    return same(np.tanh(-GRID), -np.tanh(GRID)) and 1 - H < np.tanh(GRID).max() < 1


@check("activations.tanh-from-sigmoid")
def tanh_from_sigmoid(rng):
    return same(np.tanh(GRID), 2 * sigmoid(GRID) - 1)


@check("activations.step-gradient")
def step_gradient(rng):
    return same(slope(step, GRID[GRID != 0]), 0)


@check("activations.sigmoid-far-out")
def sigmoid_far_out(rng):
    return np.all(np.diff(slope(sigmoid, GRID[GRID > 0])) > 0)


@check("activations.dead-relu")
def dead_relu(rng):
    w, inputs = rng.normal(size=3), rng.normal(size=(40, 3))
    return same(relu_unit_gradient(w, inputs[inputs @ w < 0], 1), 0)


@check("activations.relu-off-once")
def relu_off_once(rng):
    return same(relu_unit_gradient(np.ones(1), np.array([[-1], [2]]), 1), 0)


@check("activations.leaky-relu-range")
def leaky_relu_range(rng):
    return all(leaky(-1000 * bound) < -bound and leaky(1000 * bound) > bound for bound in 10.0 ** np.arange(9))


@check("activations.relu-range")
def relu_range(rng):
    return np.all((relu(GRID) >= 0) & (relu(GRID) <= 1))


@check("softmax.adding-a-constant")
def adding_a_constant(rng):
    z = logits(rng)
    return same(softmax(z + logits(rng, 1)), softmax(z))


@check("softmax.equal-probabilities")
def equal_probabilities(rng):
    z = np.indices((4, 4)).reshape(2, -1).T
    return all(same(a, b) for a in z for b in z if same(softmax(a), softmax(b)))


@check("softmax.class-ranking")
def class_ranking(rng):
    z = logits(rng)
    return np.array_equal(z.argsort(), softmax(z).argsort())


@check("softmax.doubling-the-logits")
def doubling_the_logits(rng):
    z = logits(rng)
    return same(softmax(2 * z), softmax(z))


@check("softmax.probability-range")
def probability_range(rng):
    return all(np.all((p > 0) & (p < 1)) for p in (softmax(logits(rng, k)) for k in range(2, 6)))


@check("softmax.logit-of-zero")
def logit_of_zero(rng):
    return same(softmax(np.array([0, 1, 2]))[0], 0)


@check("softmax.two-class-form")
def two_class_form(rng):
    z = logits(rng, 2)
    return same(softmax(z)[:, 0], sigmoid(z[:, 0] - z[:, 1]))


@check("softmax.sigmoid-of-each-logit")
def sigmoid_of_each_logit(rng):
    z = logits(rng, 2)
    return same(softmax(z), sigmoid(z))


@check("softmax.raising-one-logit")
def raising_one_logit(rng):
    z = logits(rng)
    return np.all(softmax(z + np.eye(4)[0])[:, 1:] < softmax(z)[:, 1:])


@check("softmax.off-diagonal-slopes")
def off_diagonal_slopes(rng):
    return all(same(gradient(softmax, z)[~np.eye(4, dtype=bool)], 0) for z in logits(rng))


@check("softmax.logit-gradient-sum")
def logit_gradient_sum(rng):
    return all(same(gradient(cross_entropy, z).sum(), 0) for z in logits(rng))


@check("softmax.other-class-gradients")
def other_class_gradients(rng):
    return all(same(gradient(cross_entropy, z)[1:], 0) for z in logits(rng))


@check("softmax.equal-logits-loss")
def equal_logits_loss(rng):
    return all(same(cross_entropy(np.full(k, rng.normal()), t), np.log(k)) for k in range(2, 7) for t in range(k))


@check("softmax.loss-when-right")
def loss_when_right(rng):
    return all(same(cross_entropy(z, z.argmax()), 0) for z in logits(rng))


@check("softmax.probability-ratio")
def probability_ratio(rng):
    z = logits(rng)
    z[:, 0] = z[:, 1] + rng.normal()
    ratios = softmax(z)[:, 0] / softmax(z)[:, 1]
    return same(ratios, ratios[0])


@check("softmax.largest-probability")
def largest_probability(rng):
    return softmax(logits(rng, 3)).max(axis=1).min() >= 0.5
