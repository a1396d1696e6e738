"""The lab's floats and the engine's decimals are two writings of the same formulas."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tutor.lab.by_hand import HandUpdate, is_too_large, made_small, network_keys, step_ids
from tutor.lab.choices import Activation, Optimiser
from tutor.lab.setup import Data, Extras, Hidden, Loss, Setup, Start
from tutor.lab.training import Ending, Run
from tutor.problems.files import from_keys

OUTPUTS = [
    pair for pair in product((Data.XOR, Data.THREE, Data.CURVE), Loss) if pair != (Data.CURVE, Loss.CROSS_ENTROPY)
]
layers = st.builds(Hidden, st.integers(1, 3), st.sampled_from(Activation))


@pytest.mark.parametrize(("data", "loss"), OUTPUTS)
@pytest.mark.parametrize("activation", Activation)
@settings(max_examples=3)
@given(
    later=st.lists(layers, max_size=1),
    extras=st.sampled_from(Extras),
    eta=st.sampled_from([0.03, 0.5]),
    batch=st.integers(1, 3),
    l2=st.sampled_from([0, 0.1]),
    start=st.sampled_from([Start.SMALL, Start.SMALL, Start.ZERO, Start.EQUAL]),
    earlier=st.integers(0, 2),
    seed=st.integers(0, 999),
)
def test_an_update_is_the_engines(data, loss, activation, later, earlier, **choices):
    run = Run(Setup(data, points=20, hidden=(Hidden(2, activation), *later), loss=loss, **choices))
    for _ in range(earlier):
        run.step()
    x, t = (each[: run.setup.batch] for each in run.coming_points())
    exact = (
        from_keys(network_keys(run.network, run.setup, run.state) | {"x": x.tolist(), "target": t.tolist()})
        .build()
        .exact
    )

    assert run.network.losses(x, t)[0] == pytest.approx(float(exact["loss"]), abs=1e-12)
    run.step()
    for number, (weights, biases) in enumerate(run.network.layers, 1):
        for (sender, unit), weight in np.ndenumerate(weights):
            assert weight == pytest.approx(float(exact[f"w.{number}.{unit + 1}.{sender + 1}"]), abs=1e-12)
            assert biases[unit] == pytest.approx(float(exact[f"b.{number}.{unit + 1}"]), abs=1e-12)


@pytest.mark.parametrize("optimiser", Optimiser)
@pytest.mark.parametrize(("data", "activation"), [(Data.THREE, Activation.TANH), (Data.CURVE, Activation.RELU)])
@settings(max_examples=3)
@given(earlier=st.integers(0, 12), l2=st.sampled_from([0, 0.1]), seed=st.integers(0, 999))
def test_three_updates_of_each_optimiser_are_the_engines(optimiser, data, activation, earlier, **choices):
    run = Run(
        Setup(data, points=60, hidden=(Hidden(2, activation),), batch=2, eta=0.03, optimiser=optimiser, **choices)
    )
    for _ in range(earlier):
        run.step()
    x, t = (each[:6].tolist() for each in run.coming_points())
    keys = network_keys(run.network, run.setup, run.state) | {"x": x, "target": t, "batch": 2}
    exact = from_keys(keys).build().exact
    for _ in range(3):
        run.step()
    for prefix, array in {"": run.network.values, **{f"{k}.": each for k, each in run.state.arrays.items()}}.items():
        expected = [float(exact[f"{prefix}{id}@3"]) for id in step_ids(run.network)]
        assert array == pytest.approx(expected, rel=1e-7, abs=1e-14)


@pytest.mark.parametrize("optimiser", list(Optimiser)[1:])
def test_an_update_by_hand_starts_from_the_optimisers_state_and_hands_it_back(optimiser):
    run = Run(Setup(Data.XOR, hidden=(Hidden(3),), eta=0.03, optimiser=optimiser))
    run.train_for(2)
    update, expected = HandUpdate(run), HandUpdate(run).state
    for letter, array in run.state.arrays.items():
        assert expected.arrays[letter] == pytest.approx(array, rel=0.05)
    values = update.before.values
    at = update.before.with_values(expected.look_ahead(values, 0.03) if optimiser is Optimiser.NESTEROV else values)
    moved = values - 0.03 * expected.direction(at.gradient(update.x, update.t))

    run.take_update(update.after.values, update.state_after)
    assert (run.network.values, run.state.updates) == (pytest.approx(moved), 51)
    for letter, array in expected.arrays.items():
        assert run.state.arrays[letter] == pytest.approx(array)
    assert len(update.problem.sheet.asked) < 40


@pytest.mark.parametrize("eta", [0.1, 0.3, 1])
@pytest.mark.parametrize(
    ("gate", "targets"),
    [("and", [0, 0, 0, 1]), ("or", [0, 1, 1, 1]), ("nand", [1, 1, 1, 0]), ("xor-gate", [0, 1, 1, 0])],
)
def test_a_perceptron_is_the_engines_even_at_ties(gate, targets, eta):
    run = Run(Setup(Data(gate), perceptron=True, start=Start.ZERO, eta=eta))
    run.train_for(8)
    keys = {"kind": "perceptron", "x": [[0, 0], [0, 1], [1, 0], [1, 1]], "target": targets, "weights": [0, 0]}
    exact = from_keys(keys | {"eta": eta, "epochs": 8}).build().exact
    assert run.network.values.tolist() == pytest.approx([float(exact[f"{id}@32"]) for id in ("w.1", "w.2", "b")])


BY_HAND = [
    Setup(),
    Setup(hidden=(Hidden(2, Activation.LEAKY_RELU),), batch=2, l2=0.01),
    Setup(Data.THREE, hidden=(Hidden(2, Activation.RELU),), loss=Loss.SQUARED),
    Setup(Data.CURVE, extras=Extras.SINES, loss=Loss.ABSOLUTE, batch=1),
    Setup(Data.AND, hidden=()),
    Setup(Data.SPIRAL, hidden=(Hidden(2),), start=Start.HUGE),
    Setup(Data.XOR, perceptron=True, extras=Extras.SQUARES),
]


@pytest.mark.parametrize("setup", BY_HAND)
def test_an_update_by_hand_is_the_labs_own_on_rounded_weights(setup):
    run = Run(setup)
    run.train_for(3)
    real, update = run.network.values.copy(), HandUpdate(run)
    assert (run.network.values == real).all()
    assert np.abs(update.before.values - real).max() <= 0.005
    assert all(len(str(abs(value)).partition(".")[2]) <= 2 for value in update.before.values.tolist())
    expected = update.before.values - setup.eta * update.before.gradient(update.x, update.t, setup.l2)
    assert update.after.values == pytest.approx(expected)
    assert (update.after.values != update.before.values).any()


def test_a_short_batch_is_worked_whole_and_a_long_one_at_its_worst_point():
    assert HandUpdate(Run(Setup(Data.AND, hidden=()))).x.tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]
    run = Run(Setup())
    update, (x, t) = HandUpdate(run), run.coming_points()
    assert update.x.tolist() == [x[run.network.losses(x[:10], t[:10]).argmax()].round(1).tolist()]
    assert "Of its next 10 points" in update.introduction()


def test_an_update_whose_numbers_are_too_large_for_a_pencil_is_known():
    certain = Run(Setup(hidden=()))
    certain.network.values[:] = 0, 0, 5e8  # for which the engine has no loss
    exploding = Run(Setup(Data.CURVE, hidden=(Hidden(1, Activation.LINEAR),) * 3, start=Start.HUGE, eta=1000))
    assert [HandUpdate(run).is_too_extreme for run in (certain, exploding, Run(Setup()))] == [True, True, False]


def test_a_step_that_overshoots_is_said_to():
    assert "a step can go too far" in HandUpdate(Run(Setup(Data.CURVE, hidden=(), eta=10))).effect()


def test_a_perceptron_worked_wholly_by_hand_ends_where_the_lab_does():
    setup = Setup(Data.AND, perceptron=True, start=Start.ZERO, eta=1)
    by_hand, alone = Run(setup), Run(setup)
    while (update := HandUpdate(by_hand)).exists:
        by_hand.take_update(update.after.values, update.state_after, update.passed)
    alone.train_until(100)
    assert alone.ending is Ending.CONVERGED
    assert (by_hand.network.values.tolist(), by_hand.updates) == (alone.network.values.tolist(), alone.updates)


@pytest.mark.parametrize("data", [Data.CIRCLE, Data.THREE, Data.CURVE])
def test_the_largest_network_can_be_made_small_enough(data):
    setup = Setup(data, hidden=(Hidden(8),) * 6, extras=Extras.QUADRATIC)
    assert (is_too_large(Run(setup)), is_too_large(Run(made_small(setup)))) == (True, False)
