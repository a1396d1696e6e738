"""The problems on which mistakes are made. The comments give their right values."""

from tests.engine import graph_mistakes, optimiser_mistakes
from tests.support.sheets import case, layer, network
from tutor.problems.files import from_keys
from tutor.topics.activations.common import Item
from tutor.topics.activations.identities import Identities
from tutor.topics.activations.slope import Slopes
from tutor.topics.activations.value import Values
from tutor.topics.activations.vanishing import Vanishing
from tutor.topics.backprop.matrices import Backward
from tutor.topics.backprop.notation import Notation
from tutor.topics.descent.batch import Batches
from tutor.topics.descent.rate import Rate
from tutor.topics.losses.common import Scores
from tutor.topics.parameters.shapes import Shapes
from tutor.topics.parameters.width import Width
from tutor.topics.perceptron.bound import Bound
from tutor.topics.perceptron.derive import Derive
from tutor.topics.perceptron.distance import Distance
from tutor.topics.softmax import derive as softmax_slopes
from tutor.topics.softmax.jacobian import Jacobian
from tutor.topics.softmax.two_class import TwoClass


def perceptron(x, target, weights, **keys):
    return from_keys({"kind": "perceptron", "x": x, "target": target, "weights": weights, **keys}).build()


def predictions(y, target, loss, **keys):
    return from_keys({"kind": "loss", "y": y, "target": target, "loss": loss, **keys}).build()


# z = (3, −2.5), h = (3, 0), y = 2.5, δ(y) = 1.5, δ(h) = (0.75, 0)
HIDDEN, OUTPUT = layer([[2.5, 1], [-1, 0.5]], "relu", [1, 1]), layer([[0.5, -2]], "linear", [1])


SHEETS = {
    "effect": Derive(2, 1).build(),
    "softmax slopes": softmax_slopes.Derive(3, 1, 2).build(),
    "relu": network([2, -3], HIDDEN, OUTPUT, loss="half-squared", target=1, eta=0.2, epochs=2),
    "negated": network([2, -3], HIDDEN, OUTPUT, loss="half-squared", target=1, delta_sign=-1),
    # h = (2, 6), y = (20, 2), δ(y) = (19, 1), δ(h₁) = 23
    "paths": network(
        [2], layer([[1], [3]], "linear"), layer([[1, 3], [4, -1]], "linear"), loss="half-squared", target=[1, 1]
    ),
    # z = 0.8, y = 0.68997
    "sigmoid": network([2], layer([[0.3]], "sigmoid", [0.2]), loss="half-squared", target=0),
    "entropy": network([2], layer([[0.3]], "sigmoid", [0.2]), loss="binary-cross-entropy", target=0),
    "softmax": network([1], layer([[2], [1], [0]], "softmax"), loss="cross-entropy", target=[1, 0, 0]),
    # y = (3, 7), δ = (2, 5), ∂J/∂w = 8.5 + 0.4
    "batch": network([[1], [3]], layer([[2]], "linear", [1]), loss="half-squared", target=[1, 2], l2=0.2),
    "long": network([1.8, 1.9], layer([[0.7, -0.5]], "relu", [0.26])),  # z = 1.26 − 0.95 + 0.26 = 0.57
    "corner": network([2], layer([[1]], "relu", [-2]), layer([[3]], "linear"), loss="output"),
    "step": network([2], layer([[1]], "step", [-2])),
    "sparse": case("gate-2024-q43"),
    "collapse": from_keys(
        {
            "kind": "collapse",
            "layers": [layer([[1, 2], [3, 4]], "linear", [1, 2]), layer([[5, 6], [7, 9]], "linear", [3, 1])],
        }
    ).build(),
    # net = 5.4, z = 3.7, y = 1; then w = (0.5, −0.7), θ = 2.2; then net = −0.9, z = −3.1
    "threshold": perceptron([[2, 3], [1, 2]], [0, 0], [1.5, 0.8], threshold=1.7, eta=0.5),
    # z = 0.4, y = 0.59869, δ = 0.14384
    "thresholds": network([2], layer([[0.3]], "sigmoid") | {"threshold": 0.2}, loss="half-squared", target=0),
    # z = 0.8, y = 0.66404, δ = 0.37123
    "bipolar": network([2], layer([[0.3]], "bipolar-sigmoid", [0.2]) | {"gain": 2}, loss="half-squared", target=0),
    # h = (13, 31), y = (137, 8), δ(y) = (136, 7), δ(h₁) = 157
    "columns": network(
        [2, 3],
        layer([[2, 5], [3, 7]], "linear"),
        layer([[1, 3], [4, -1]], "linear"),
        loss="half-squared",
        target=[1, 1],
        weights_by="column",
    ),
    "adaline": perceptron([[2, 3]], [1], [0.3, -0.7], rule="adaline", eta=0.1, labels=[-1, 1]),  # z = −1.5, w₁ = 0.8
    "hebb": perceptron([[2, 3]], [-1], [1.3, 0.7], rule="hebb", eta=0.1),  # y = 1, w₁ = 1.1
    "zone": perceptron([[1]], [1], [0.1], labels=[-1, 1], rule="mistake", dead_zone=0.2),
    "classes": perceptron([[2, 3]], [3], [[4, 1], [1, 3], [-5, 1]], eta=0.7),  # z = (11, 11, −7), so y = 1
    "mse": predictions([9, 6, 5], [10, 3, 7], "mse"),
    "rmse": predictions([9, 6, 5], [10, 3, 7], "rmse"),
    "hinge": predictions([3.2, 5.1, -1.7], [1, 0, 0], "hinge"),  # the terms are 2.9 and −3.9
    "margins": predictions([2.5, 0.3], [1, -1], "hinge"),
    "bits": predictions([0.3, 0.7], [1, 0], "cross-entropy", log_base=2),
    "rule": case("perceptron-gate-rule"),  # z = 0, y = −1, then w = (3, 1), b = 1
    "unit": perceptron([[2, 3], [1, 2]], [1, 1], [1, 1], eta=0.5),  # both right
    "miss": perceptron([[2, 3]], [0], [1, 1], eta=0.5),  # w becomes (0, −0.5)
    "shifted": perceptron([[2, 3]], [0], [1, 1], bias=4, then="shift"),  # z = 9, then −5
    "behind": Distance([3, 4], -12, [2, 1]).build(),  # z = −2
    "epoch": perceptron([[2, 3], [1, 2]], [0, 1], [1, 1]),  # then w = (−1, −2), b = −1
    "halved": perceptron([[5]], [1], [-4], labels=[-1, 1], rule="error", eta=0.5),  # w becomes −4 + 0.5×2×5
    "squared": network([2, -3], HIDDEN, OUTPUT, loss="squared", target=1),
    # as "paths", and the weights out of h₁ become −2.8 and 3.8
    "trained": network(
        [2],
        layer([[1], [3]], "linear"),
        layer([[1, 3], [4, -1]], "linear"),
        loss="half-squared",
        target=[1, 1],
        eta=0.1,
    ),
    "summed": network([[1], [3]], layer([[2]], "linear", [1]), loss="half-squared", target=[1, 2], batch="sum"),
    "soft": network([1], layer([["ln 3"]], "sigmoid"), loss="binary-cross-entropy", target=0.8),  # y = 0.75
    # y = (0.75, 0.25)
    "shares": network([1], layer([["ln 3"], [0]], "softmax"), loss="half-squared", target=[0, 1]),
    "classed": from_keys({"kind": "softmax", "logits": [2, 1, -1], "class": 2}).build(),  # p = (0.705, 0.259, 0.035)
    "twice": from_keys({"kind": "descent", "loss": "(w - 3)^2", "start": {"w": 0}, "eta": 0.1, "steps": 2}).build(),
    "hats": Notation(2, (0.5, 3), (1, -1), ("relu", "linear"), 1, "half-squared").build(),  # ŷ = 5, δ = (12, 4)
    "hats-entropy": Notation(2, (0.5, 0.5), (1, 0), ("relu", "sigmoid"), 0, "binary-cross-entropy").build(),  # ŷ = σ(1)
    "matrices": Backward(1, "relu", [3, 7], [2, 4], [[1, 2], [3, -1]], [2, -1]).build(),  # δ = (−1, 5)
    "doubling": Vanishing(5, 2, 0.5).build(),
    "wider": Width([4, 6, 3, 2], True).build(),
    "diagonal": Jacobian([0.2, 0.3, 0.5], [(1, 1)]).build(),
    "two-labels": perceptron([[2]], [1], [-1], labels=[-1, 1], rule="error"),
    "count": case("count-4-6-3-2"),
    "unbiased": case("gate-2026-q56"),
    "logits": case("softmax-2-1-0"),
    "bowl": from_keys({"kind": "descent", "loss": "(2x + y)^2", "start": {"x": 1, "y": 3}, "eta": 0.1}).build(),
    "distance": Distance([3, 4], 12, [2, 1]).build(),  # z = 22
    "bound": Bound([[3, 1], [-1, -2]], [1, -1], [2, 2], 1).build(),  # R² = 11; margins 3 and 5/3
    "even width": Width([3, 6, 3, 1], True).build(),
    "width": Width([4, 6, 3], True).build(),
    "shapes": Shapes([4, 6, 3], 1, 32).build(),
    "slope": Slopes([Item("sigmoid", 0.4, True)], 0.1).build(),
    "leaky": Values([Item("leaky-relu", 3.5), Item("relu", -2), Item("sigmoid", -2)], 0.05).build(),
    "leaky-slope": Slopes([Item("leaky-relu", 3.5), Item("tanh", -0.3, True)], 0.05).build(),
    # y = −3, L = 4, ‖w‖² = 13
    "penalty": network([1, 2], layer([[3, -2]], "linear", [-2]), loss="absolute", target=1, l2=0.5, l2_half=False),
    "scores": Scores("binary-cross-entropy", [0.15, 0.6], [1, 0]).build(),
    "identities": Identities("sigmoid", 0.8).build(),
    "deep": Vanishing(5, 1, 0.5).build(),
    "two": TwoClass(2, 0.5).build(),
    "jacobian": Jacobian([0.2, 0.3, 0.5], [(1, 2)]).build(),
    "rate": Rate("2(w - 1)^2", 0, 0.1).build(),
    "batches": Batches([1, 2], [1, 1], 0, 0.1, 2, True, (100, 32)).build(),
}


SHEETS |= optimiser_mistakes.SHEETS | graph_mistakes.SHEETS
