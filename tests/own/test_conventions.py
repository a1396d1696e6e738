"""Values that fit another book's convention, and thresholds that are worked as biases."""

import pytest

from tests.support.sheets import CASES, layer
from tutor.practice.own.conventions import fitting_convention
from tutor.practice.own.working import mark_all
from tutor.practice.problem import own
from tutor.problems.files import from_keys, read_file, to_toml

UNIT = {"kind": "network", "x": [2], "layers": [layer([[0.3]], "sigmoid", [0.2])]}  # z = 0.8, y = 0.68997
TRAINED = UNIT | {"loss": "half-squared", "target": 1, "eta": 0.5}
SQUARE = {
    "kind": "network",
    "x": [0.5, 0.8],
    "layers": [layer([[0.3, -0.2], [0.4, 0.5]], "linear"), layer([[2, 1]], "linear")],
}
PERCEPTRON = {"kind": "perceptron", "x": [[1.5, 2]], "weights": [0.3, 0.1], "bias": 0.2, "target": [1], "eta": 0.1}
SIGNED = PERCEPTRON | {"labels": [-1, 1], "rule": "mistake"}  # z = 0.85, so there is no update
WHOLE = {"kind": "perceptron", "x": [[1, 2]], "weights": [3, 1], "bias": 1}  # z = 6
CLASSES = {"kind": "perceptron", "x": [1, 1], "weights": [[1, 2], [2, 1], [0, 0]]}
ERRORS = {"kind": "loss", "y": [9, 6, 5, 7, 5], "target": [10, 5, 7, 8, 6], "loss": "mse"}
ENTROPY = {"kind": "loss", "y": [0.9, 0.2], "target": [1, 0], "loss": "bce"}
SOFTMAX = {"kind": "softmax", "logits": [2.5, 0.3, -1.2, 3.1, 0.7]}
BOWL = {"kind": "descent", "loss": "w^2", "start": {"w": 3}, "eta": 0.1, "steps": 2}  # the first gradient is 6
FIT = {"kind": "graph", "equations": ["L = (w*x - 1)^2"], "values": {"w": 1, "x": 3}, "train": ["w"], "eta": 0.1}
THRESHOLD = TRAINED | {"layers": [{"weights": [[0.3]], "threshold": [0.2], "activation": "sigmoid"}]}


def convention(keys, pairs):
    problem, typed = own(from_keys(keys)), dict(pair.split("=") for pair in pairs.split())
    return fitting_convention(problem, typed, mark_all(problem.sheet, typed))


@pytest.mark.parametrize(
    ("keys", "pairs", "words"),
    [
        (UNIT, "a.1.1=0.5987", "a threshold that is subtracted"),
        (TRAINED, "z.1.1=0.4 a.1.1=0.5987 b.1.1=0.1518", "a threshold that is subtracted"),
        (THRESHOLD, "net.1.1=0.6 z.1.1=0.8 a.1.1=0.69 theta.1.1=0.2332", "a bias that is added"),
        (UNIT, "z.1.1=0.8 a.1.1=0.3799", "the bipolar sigmoid"),
        (SQUARE, "z.1.1=0.47 z.1.2=0.3 z.2.1=1.24", "a column of weights for each unit"),
        (
            SQUARE | {"weights_by": "column", "layers": SQUARE["layers"][:1]},
            "z.1.1=-0.01 z.1.2=0.6",
            "a row of weights",
        ),
        (SIGNED, "z=0.85 w.1=0.3225 w.2=0.13", "Adaline's rule"),
        (SIGNED, "w.1=0.45 w.2=0.3 b=0.3", "Hebb's rule"),
        (SIGNED | {"rule": "adaline", "eta": 1}, "z=0.85 w.1=0.3 w.2=0.1 b=0.2", "the rule η(t − y)x"),
        (CLASSES, "y=2", "a tie goes to the last"),
        (ERRORS, "loss=8", "the sum of the squared errors"),
        (ERRORS, "loss=0.8 dy.1=-0.2", "half the mean"),
        (ERRORS, "loss=1.265", "the square root"),
        (ENTROPY, "loss=0.1643", "the mean over the predictions"),
        (ENTROPY, "loss=0.4739", "logarithms to base 2"),
        (ERRORS | {"loss": "squared"}, "loss=4 dy.1=-1", "a loss with the ½"),
        (UNIT, "z.1.1=0.8 a.1.1=0.8320", "a gain of 2"),
        (BOWL | {"optimiser": "momentum"}, "dw=6 v.w=-0.6 w=2.4 v.w@2=-1.02", "the velocity v ← βv − ηg"),
        (FIT | {"optimiser": "nesterov"}, "grad.w=12 v.w=1.2 new.w=0.88", "the velocity v ← βv + (1 − β)g"),
        (BOWL | {"optimiser": "adagrad", "epsilon": 1}, "s.w=36 w=2.90136", "ε inside the square root"),
        (BOWL | {"optimiser": "adam"}, "m.w=0.6 v.w=0.036 w=2.6838", "Adam without its bias correction"),
        (SOFTMAX, "p.1=0.32 p.2=0.04 p.3=0.01", "values rounded to 2 decimal places"),
    ],
)
def test_values_that_fit_are_offered_the_convention(keys, pairs, words):
    other = convention(keys, pairs)
    assert other.words.startswith(words)
    assert not any(mark.off_track for mark in mark_all(other.givens.build(), other.typed).values())


@pytest.mark.parametrize(
    ("keys", "pairs"),
    [
        (WHOLE, "z=4"),  # as with a threshold, but many a slip gives 4
        (WHOLE | {"weights": [-1, 0]}, "y=0 z=-2"),
        (PERCEPTRON | {"bias": 0.9}, "y=0"),  # half of all guesses give this
        (UNIT | {"x": [3]}, "z.1.1=1.1 a.1.1=0.6682"),  # the bias was added, at first
        (SQUARE, "z.1.1=0.47 z.1.2=0.6"),  # only one unit fits
        (SOFTMAX, "p.3=0.01"),
        (SOFTMAX, "p.1=0.35 p.2=0.04 p.3=0.01"),
    ],
)
def test_a_fit_that_is_partial_or_could_be_chance_is_not_claimed(keys, pairs):
    assert convention(keys, pairs) is None


def test_a_bias_that_was_worked_as_a_threshold_moves_to_the_row_of_the_threshold():
    other = convention(TRAINED, "a.1.1=0.5987 db.1.1=0.0964 b.1.1=0.1518")
    assert other.typed == {"a.1.1": "0.5987", "dtheta.1.1": "0.0964", "theta.1.1": "0.1518"}


@pytest.mark.parametrize(
    ("keys", "pairs"),
    [
        (THRESHOLD, "z.1.1=0.4 db.1.1=-0.0964 b.1.1=-0.1518"),
        (THRESHOLD | {"ask": ["b.1.1"]}, "w.1.1.1=0.3964"),
        ({"kind": "perceptron", "x": [1], "weights": [1], "theta": 2, "target": 1}, "z=-1 y=0 b=-1"),
    ],
)
def test_a_threshold_can_still_be_worked_as_a_bias(cli, tmp_path, keys, pairs):
    (tmp_path / "old.toml").write_text(to_toml(from_keys(keys)), encoding="utf-8")
    assert cli("check", tmp_path / "old.toml", *pairs.split())[0] == 0


def test_a_drill_that_worked_a_threshold_as_a_bias_goes_on_in_that_way(session):
    problem = own(from_keys(THRESHOLD))
    session.begin(problem.having(["b.1.1"]), level="answer")
    session.submit("0.3964, 5")  # the weight is right, and the bias is not
    before = session.drill.work.attempts
    session.begin(problem)
    assert session.drill.work.attempts["b.1.1"] == before["b.1.1"]
    assert [step.id for step in session.drill.sheet.ask] == ["w.1.1.1", "b.1.1"]


@pytest.mark.parametrize(
    ("case", "typed", "words"),
    [
        ("chain-relu", {"delta.2.1": "-1", "delta.1.1": "-2", "w.1.1.1": "0.8"}, "δ = −∂L/∂z"),
        ("chain-relu", {"loss": "1", "delta.2.1": "2", "w.1.1.1": "0.6"}, "a loss without the ½"),
        ("perceptron-exact-tie", {"z": "0", "y": "0", "w.1": "0.8"}, "y = 0 at z = 0"),
        ("gate-2026-q55", {"objective": "4.5"}, "the penalty (λ/2)‖w‖²"),
        ("chain-relu", {"delta.2.1": "-1", "w.1.1.1": "1.2"}, None),  # δ turned round, but not the update
        ("chain-relu", {"delta.2.1": "1"}, None),
    ],
)
def test_values_that_fit_another_convention(case, typed, words):
    givens = read_file(CASES / f"{case}.toml")
    other = fitting_convention(own(givens), typed, mark_all(givens.build(), typed))
    assert (other and other.words) == words
