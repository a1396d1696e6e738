"""A file is understood, or its message says what to write."""

import tomllib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutor.engine.reading import read_number
from tutor.errors import InputError
from tutor.problems.files import from_keys, from_toml, restore

LAYER = {"weights": [[1, 2]], "activation": "sigmoid"}
FORWARD = {"kind": "network", "x": [1, 2], "layers": [LAYER]}
GRADIENTS = FORWARD | {"loss": "squared", "target": 1}
OUTPUTS = {"kind": "perceptron", "x": [[1, 0], [1, 1]], "weights": [1, 1]}
DESCENT = {"kind": "descent", "loss": "theta^2", "eta": 0.25}


def refusal(read, given):
    with pytest.raises(InputError) as error:
        read(given).build()
    return str(error.value)


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("eta = .5", "Write: eta = 0.5"),
        ("x = [−1, .5, 2.]  # inputs", "Write: x = [-1, 0.5, 2]"),
        ("bias = False", "Write: bias = false"),
        ("title = “Q 1”", 'Write: title = "Q 1"'),
        ("activation = relu", 'Write: activation = "relu"'),
        ("loss = (w - 3)^2", 'Write: loss = "(w - 3)^2"'),
        ("x = [1/3, ln 3]", 'Write: x = ["1/3", "ln 3"]'),
        ("weights = [1 2; 3 4]", "Write: weights = [[1, 2], [3, 4]]"),
        ("x = tensor([1., 2.], requires_grad=True)", "Write: x = [1, 2]"),
        ("x = [[.1, 2],\n[3, 4]]", "Write: x = [[0.1, 2],"),
        ("η: 0,5", "Write: eta = 0.5"),
        ("sizes = 2-2-1", "Write: sizes = [2, 2, 1]"),
        ("start = {θ: .5}", "Write: start = {theta = 0.5}"),
        ("ask = [w.1.1.1]", 'Write: ask = ["w.1.1.1"]'),
        ("bias = 0,5", "bias = [0, 5]  or  bias = 0.5"),
        ("x = [1,000, 2]", "1.000 or 1000"),
        ("x = [1, 2\neta = 1", "not closed"),
        ("x = [1, 2", "not closed"),
        ('title = """Q1\neta = 1', "not closed"),
        ("```toml", "Remove each line"),
        ("eta = None", "remove the line"),
        ("eta\xa0= 1", "special kind of space"),
        ("eta = 1 // the rate", "Start a comment with #"),
        ('kind = "count"', "given twice"),
    ],
)
def test_a_line_that_is_not_toml_is_shown_with_what_to_write(lines, said):
    message = refusal(from_toml, f'kind = "network"\n{lines}\n')
    assert message.startswith(f"line 2, “{lines[:3]}")
    assert said in message


@given(st.lists(st.sampled_from([*"x=[]{}(),.;\"'#\\\n\r\x1b 1−", "x = ", "start = ", "title = ", '"""']), max_size=12))
def test_any_broken_file_gets_a_line_and_a_sentence(pieces):
    text = "".join(pieces)
    with suppress(tomllib.TOMLDecodeError):
        tomllib.loads(text)
        return
    message = refusal(from_toml, text)
    assert message.startswith("line ")
    assert message.isprintable()


@pytest.mark.parametrize(
    ("number", "said"), [("1e1000000", "too large"), ("1e-9999", "too small"), ("9" * 5000, "digits")]
)
def test_a_number_out_of_range(number, said):
    assert said in refusal(from_toml, f'kind = "softmax"\nlogits = [0, {number}]')
    assert "loss: " in refusal(from_keys, DESCENT | {"theta": 1, "loss": f"theta + {number}"})


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (FORWARD | {"target": 1}, "target is not used, because there is no loss"),
        (FORWARD | {"eta": 0.1}, "eta is not used, because there is no loss"),
        (FORWARD | {"leak": 0.1}, "no layer is a leaky ReLU"),
        (FORWARD | {"layers": [LAYER | {"leak": 0.1}]}, "layer 1 leak is not used"),
        (
            OUTPUTS | {"target": [0, 1], "rule": "Delta"},
            'rule = "error". For Adaline, η(t − z)x, write rule = "adaline"',
        ),
    ],
)
def test_a_key_that_would_be_ignored_is_refused_but_a_stored_drill_still_opens(keys, said):
    assert said in refusal(from_keys, keys)
    assert restore(keys).build().asked


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (GRADIENTS | {"epochs": 3}, "epochs is not used, because there is no learning rate"),
        (GRADIENTS | {"loss": "output"}, "target is not used"),
        (GRADIENTS | {"l2_half": False}, "l2_half is not used"),
        (GRADIENTS | {"relu_at_zero": 1}, "relu_at_zero is not used"),
        (GRADIENTS | {"matrices": True}, "matrices is not used"),
        (FORWARD | {"l2": 0.1, "delta_sign": -1}, "delta_sign and l2 are not used, because there is no loss"),
        (FORWARD | {"factors": True}, "factors is not used"),
        (OUTPUTS | {"eta": 0.5, "epochs": 2}, "eta and epochs are not used, because there is no target"),
        (DESCENT | {"start": {"theta": 1, "steps": 2}}, "start steps is not used"),
    ],
)
def test_an_ignored_key_that_a_saved_file_may_hold_is_noted_in_the_question(keys, said):
    assert said in from_keys(keys).build().question


@pytest.mark.parametrize(
    ("keys", "defaults"),
    [
        (FORWARD, {"epochs": 1, "batch": "Mean", "train_bias": True, "l2": "0.0", "delta_sign": 1, "factors": False}),
        (OUTPUTS, {"eta": 1.0, "epochs": 1, "rule": "error", "train_bias": True}),
    ],
)
def test_a_key_that_holds_its_default_is_passed_over(keys, defaults):
    assert from_keys(keys | defaults).build().question == from_keys(keys).build().question


@pytest.mark.parametrize("key", ["theta", "Threshold", "θ"])
def test_a_threshold_is_the_bias_turned_round(key):
    sheet = from_keys(OUTPUTS | {key: 1.5}).build()
    assert [sheet.exact[id] for id in ("z", "y", "z@2", "y@2")] == [-0.5, 0, 0.5, 1]
    assert "θ = 1.5" in sheet.question
    sheet = from_keys(FORWARD | {"layers": [LAYER | {key: "1/3 + 1"}]}).build()
    assert float(sheet.exact["z.1.1"]) == pytest.approx(5 - 4 / 3)
    assert "z = net − θ" in sheet.question


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (OUTPUTS | {"theta": 1, "bias": 2}, "bias and theta are both given"),
        (FORWARD | {"layers": [LAYER | {"threshold": 1, "bias": 2}]}, "layer 1: bias and threshold are both"),
        (FORWARD | {"layers": [LAYER | {"theta": [1, 2]}]}, "layer 1 threshold: expected 1 value"),
        (FORWARD | {"theta": 1}, "Move it into the [[layers]]"),
        (DESCENT | {"theta": 1, "start": {"w": 0}}, "inside start"),
        (DESCENT | {"theta": 1, "loss": "max(theta)"}, "from 2 to 5 values"),
        (DESCENT | {"theta": 1, "loss": "max(0,5, theta)"}, "The comma in 0,5"),
        (DESCENT | {"theta": 1, "loss": "relu theta"}, "Put brackets"),
        (DESCENT | {"theta": 1, "loss": "relu(" * 30 + "theta" + ")" * 30}, "inside one another"),
    ],
)
def test_a_theta_or_a_function_that_is_not_clear(keys, said):
    assert said in refusal(from_keys, keys)


@pytest.mark.parametrize("typed", ["max(1, 2)", "min(1,2)", "relu(1)", "sigmoid(0)"])
def test_an_answer_may_not_use_the_functions_that_a_loss_may(typed):
    with pytest.raises(InputError, match="calculator has no"):
        read_number(typed)


def test_an_unknown_optimiser_is_reported_before_a_missing_learning_rate():
    newton = {"kind": "descent", "loss": "w^2", "start": {"w": 1}, "optimiser": "newton"}
    assert "not “newton”" in refusal(from_keys, newton)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"kind": "count", "sizes": [4]}, "sizes: expected"),
        ({"kind": "count", "sizes": [4, 0]}, "sizes, entry 2: expected"),
        ({"kind": "softmax", "logits": [1, 2], "class": 0}, "class: expected a number from 1 to 2"),
    ],
)
def test_a_size_or_a_class_that_is_out_of_range_is_named(keys, said):
    assert said in refusal(from_keys, keys)
