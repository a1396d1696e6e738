"""The optimisers in each kind of problem: their values, their keys, and how they are marked."""

from random import Random

import numpy as np
import pytest

from tests.support.optimisers import OPTIMISERS, random_optimiser, trained
from tests.support.paper.page import at
from tests.support.sheets import last_mark, layer
from tutor.engine.chain import chain_for
from tutor.errors import InputError
from tutor.practice.own.conventions import fitting_convention
from tutor.practice.own.working import mark_all
from tutor.practice.problem import own
from tutor.problems.files import from_keys, from_toml, restore, to_keys, to_toml

BOWL = {"kind": "descent", "loss": "w^2", "start": {"w": 3}, "eta": 0.1, "steps": 2}


def slopes(function, w):
    """By a complex step, which is exact enough for a gradient that is then divided by its own size."""
    return np.array([function(w + 1e-30j * along).imag / 1e-30 for along in np.eye(len(w))])


def a_descent(rng):
    """Returns its keys, each parameter's id and new value's id, the start, and the loss of each update."""
    w = [round(rng.uniform(0.2, 2), 1) for _ in "vms"]
    keys = {"kind": "descent", "loss": "(v m - 5)^2/4 + exp(s - v)", "start": dict(zip("vms", w, strict=True))}
    return (
        keys | {"steps": 3},
        list("vms"),
        list("vms"),
        w,
        lambda w, _: (w[0] * w[1] - 5) ** 2 / 4 + np.exp(w[2] - w[0]),
    )


def a_graph(rng):
    w, x = [round(rng.uniform(0.2, 2), 1) for _ in range(2)], round(rng.uniform(0.5, 2), 1)
    keys = {"kind": "graph", "values": {"W": w[0], "v": w[1], "x": x}, "train": ["W", "v"], "steps": 3}
    keys["equations"] = ["m = tanh(W*x)", "s = v*m + W", "L = (s + 1)^2"]
    return keys, ["W", "v"], ["new.W", "new.v"], w, lambda w, _: (w[1] * np.tanh(w[0] * x) + w[0] + 1) ** 2


def a_network(rng):
    w, samples = [round(rng.uniform(0.2, 1), 1) for _ in range(5)], [([1, -2], 2), ([0.5, 1.5], -1), ([2, 1], 0.3)]
    layers = [layer([w[:2]], "tanh", [w[2]]), layer([[w[3]]], "linear", [w[4]])]
    keys = {"kind": "network", "x": [x for x, _ in samples], "target": [t for _, t in samples], "layers": layers}

    def loss(w, update):
        x, t = samples[update]
        return (w[3] * np.tanh(w[:2] @ x + w[2]) + w[4] - t) ** 2 / 2 + 0.05 * (w[0] ** 2 + w[1] ** 2 + w[3] ** 2)

    ids = ["w.1.1.1", "w.1.1.2", "b.1.1", "w.2.1.1", "b.2.1"]
    return keys | {"loss": "half-squared", "batch": "each", "l2": 0.1}, ids, ids, w, loss


@pytest.mark.parametrize("name", OPTIMISERS)
@pytest.mark.parametrize("problem", [a_descent, a_graph, a_network])
def test_every_value_agrees_with_numpy(problem, name):
    for seed in range(6):
        rng = Random(f"{name} {seed}")
        keys, ids, new_ids, start, loss = problem(rng)
        keys |= {"eta": rng.choice([0.05, 0.1])} | random_optimiser(rng, ids, name)
        givens = from_keys(keys)
        sheet = givens.build()
        assert restore(to_keys(givens)) == givens == from_toml(to_toml(givens))

        def gradient_at(w, update, loss=loss):
            return slopes(lambda w: loss(w, update), w)

        for time, (_, w, state) in enumerate(trained(keys, ids, np.array(start), gradient_at, 3), 1):
            if name != "nesterov" or (time == 1 and "state" not in keys):
                state = {id: value for id, value in state.items() if not id.startswith("ahead.")}
            for id, value in (state | dict(zip(new_ids, w, strict=True))).items():
                assert float(sheet.exact[id + at(time)]) == pytest.approx(value, rel=1e-9), (keys, id)


@pytest.mark.parametrize("problem", [a_descent, a_graph, a_network])
def test_why_follows_a_gradient_at_the_look_ahead_point(problem):
    sheet = from_keys(problem(Random(0))[0] | {"eta": 0.1, "optimiser": "nesterov"}).build()
    gradients = [step for step in sheet.covered if step.derivative and "@2" in step.id]
    assert gradients and all(chain_for(sheet, step) for step in gradients)


def test_nesterov_leaves_fixed_biases_where_they_are():
    keys = a_network(Random(0))[0] | {"eta": 0.1, "optimiser": "nesterov", "train_bias": False}
    steps = from_keys(keys).build().steps
    assert "ahead.w.1.1.1@2" in steps and not any(".b." in id for id in steps)


def test_a_pass_says_that_it_looks_ahead_when_only_a_later_weight_is_moving():
    keys = a_network(Random(0))[0] | {"eta": 0.1, "optimiser": "nesterov"}
    assert "look-ahead" not in from_keys(keys).build().steps["z.1.1"].meaning
    assert "look-ahead" in from_keys(keys | {"state": {"v.w.1.1.2": 1}}).build().steps["z.1.1"].meaning


def test_adam_may_go_without_its_correction():
    sheet = from_keys(BOWL | {"optimiser": "adam", "bias_correction": False}).build()
    assert float(sheet.exact["w"]) == pytest.approx(3 - 0.1 * 0.6 / 0.036**0.5)
    assert "no bias correction" in sheet.question and "mhat.w" not in sheet.steps


def test_a_short_new_value_is_right_after_rounded_steps():
    """Adam's first step is η, whatever the gradient. The rounded steps give 0.89999996."""
    sheet = from_keys(BOWL | {"loss": "sin(x)", "start": {"x": 1}, "eta": 0.1, "optimiser": "adam"}).build()
    earlier = "mhat.x=0.540302", "vhat.x=0.291927"
    assert [last_mark(sheet, *earlier, f"x={x}").verdict for x in (0.9, 0.92)] == ["right", "wrong"]


def test_with_no_epsilon_a_gradient_of_0_moves_nothing():
    assert from_keys(BOWL | {"start": {"w": 0}, "optimiser": "adam", "epsilon": 0}).build().exact["w@2"] == 0


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ({"optimizer": "RMS-Prop", "rho": 0.8, "eps": 0.1}, {"optimiser": "rmsprop", "beta": 0.8, "epsilon": 0.1}),
        ({"optimiser": "rmsprop", "beta2": 0.8}, {"optimiser": "rmsprop", "beta": 0.8}),
        ({"momentum": 0.5}, {"optimiser": "momentum", "beta": 0.5}),
        ({"optimizer": "SGD", "momentum": 0.5, "nesterov": True}, {"optimiser": "nesterov", "beta": 0.5}),
        ({"optimiser": "NAG", "gamma": 0.5}, {"optimiser": "nesterov", "beta": 0.5}),
        ({"optimiser": "adam", "betas": [0.5, 0.8]}, {"optimiser": "adam", "beta": 0.5, "beta2": 0.8}),
        ({"optimiser": "adam", "beta_1": 0.5, "β₂": 0.8}, {"optimiser": "adam", "beta": 0.5, "beta2": 0.8}),
        ({"optimiser": "momentum", "state": {"V": {"W": 2}}}, {"optimiser": "momentum", "state": {"v.w": 2}}),
        ({"optimiser": "adam", "state": {"m": 2, "step": 3}}, {"optimiser": "adam", "state": {"m.w": 2, "t": 3}}),
    ],
)
def test_the_keys_may_be_spelt_as_books_and_libraries_do(written, meant):
    one, other = (from_keys(BOWL | keys).build() for keys in (written, meant))
    assert (one.exact, one.question) == (other.exact, other.question)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"optimiser": "adadelta"}, "expected one of sgd, momentum"),
        ({"beta": 0.9}, 'such as optimiser = "momentum"'),
        ({"optimiser": "momentum", "velocity": 0.5}, "a starting velocity goes in state"),
        ({"alpha": 0.9}, "Write eta for a learning rate"),
        ({"optimiser": "momentum", "beta": 0.9, "gamma": 0.8}, "beta and gamma are the same key"),
        ({"optimiser": "rmsprop", "momentum": 0.9}, "can't be added to RMSProp"),
        ({"optimiser": "adam", "beta2": 1}, "beta2: expected 0 or more, and less than 1"),
        ({"optimiser": "adam", "epsilon": -1}, "epsilon: expected 0 or more"),
        ({"optimiser": "adam", "state": {"v.w": -1}}, "can't be negative"),
        ({"optimiser": "adam", "state": {"t": 1.5}}, "the number of updates made so far"),
        ({"optimiser": "adagrad", "state": {"v.w": 1}}, "here AdaGrad carries s.w"),
        ({"optimiser": "momentum", "velocity": "fast"}, "velocity: expected one of gradient, step, scaled, average"),
    ],
)
def test_a_key_that_makes_no_sense_is_refused_with_what_to_write(keys, said):
    with pytest.raises(InputError, match=said):
        from_keys(BOWL | keys).build()


def test_a_key_that_the_optimiser_does_not_use_is_mentioned():
    sheet = from_keys(BOWL | {"optimiser": "rmsprop", "beta": 0.8, "beta2": 0.5, "velocity": "step"}).build()
    assert "β = 0.8" in sheet.question
    assert "beta2 and velocity are not used, because the optimiser is RMSProp" in sheet.question


@pytest.mark.parametrize(
    ("keys", "typed", "offered"),
    [
        ({"optimiser": "momentum"}, {"v.w": "-0.6", "w": "2.4", "v.w@2": "-1.02"}, "v ← βv − ηg"),
        ({"optimiser": "momentum"}, {"v.w": "0.6", "w": "2.4"}, "v ← βv + ηg"),
        ({"optimiser": "nesterov"}, {"w": "2.94"}, "v ← βv + (1 − β)g"),
        ({"optimiser": "adagrad", "epsilon": 28}, {"w": "2.925"}, "ε inside the square root"),
    ],
)
def test_values_that_fit_another_convention_get_the_offer_to_switch(keys, typed, offered):
    problem = own(from_keys(BOWL | keys))
    assert offered in fitting_convention(problem, typed, mark_all(problem.sheet, typed)).words


@pytest.mark.parametrize(
    ("start", "pair", "verdict"),
    [
        (3, "w=2.9", "right"),  # and not 2.9000000002
        (3, "dw@2=5.8", "right"),
        (0.1, "w=0", "right"),
        (0.2, "v.w=0.00016", "right"),
        (0.2, "v.w=0.0002", "imprecise"),
        (0.2, "v.w=0.0016", "wrong"),
        (0.2, "w=0.15", "wrong"),  # rounding v to 0.00 is no excuse for it
        (0.2, "w=-0.116", "wrong"),
    ],
)
def test_adams_tiny_values_neither_punish_nor_excuse(start, pair, verdict):
    sheet = from_keys(BOWL | {"optimiser": "adam", "start": {"w": start}}).build()
    assert last_mark(sheet, pair).verdict == verdict


def test_the_table_keeps_each_value_under_its_heading_when_only_one_variable_looks_ahead_at_first():
    keys = {"loss": "x^2 + y^2", "start": {"x": 1, "y": 2}, "optimiser": "nesterov", "state": {"v.x": 1}}
    table = from_keys(BOWL | keys).build().figure(0).figures[1]
    first = dict(zip(table.headings, table.rows[1], strict=True))
    assert (first["ahead(x)"].id, first["ahead(y)"], first["v(y)"].id) == ("ahead.x", "", "v.y")


@pytest.mark.parametrize("name", ["sgd", "momentum", "nesterov", "adagrad", "rmsprop", "adam"])
@pytest.mark.parametrize("keys", [{}, {"loss": "", "gradients": {"w": [2, -1]}}], ids=["loss", "gradients"])
def test_a_row_of_the_table_holds_the_working_of_its_own_step(name, keys):
    sheet = from_keys(BOWL | keys | {"optimiser": name}).build()
    figure = sheet.figure(0)
    start, *rows = (figure if keys else figure.figures[1]).rows
    assert [cell.id for cell in start[1:] if cell] == ["w@0"]
    for number, *cells in rows:
        assert {sheet.steps[cell.id].stage for cell in cells if cell} == {f"Step {number}"}
