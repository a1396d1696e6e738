"""The fields that each kind of problem is entered by: the essential ones, and those that are shown on request."""

from collections.abc import Sequence, Sized
from functools import partial
from typing import NamedTuple

from tutor.engine.lists import Rows
from tutor.errors import InputError
from tutor.practice.own.fields import (
    DECIMALS,
    OPTIMISER,
    SIZES,
    Field,
    Texts,
    all_only_if,
    choice,
    equation_key,
    has,
    lacks,
    layer_key,
    split_key,
    switch,
)
from tutor.practice.own.matrices import read_matrix, read_one
from tutor.practice.own.named_values import read_named
from tutor.problems import activations, losses
from tutor.problems.givens import Num
from tutor.words import in_words

BY_COLUMN = "a column"
SEVERAL_CLASSES, SEVERAL_OUTPUTS = "several", "an output each"
MOST_EQUATION_FIELDS = 40  # the last holds all the rest


class Layout(NamedTuple):
    title: str
    about: str
    essential: Sequence[Field]
    extra: Sequence[Field] = ()


def _read_start(text: str) -> dict[str, object]:
    return read_named(text.lower() if "=" in text else f"w = {text}", "x = 0, y = 1")


def _read_values(text: str) -> dict[str, object]:
    return read_named(text, "x = 3, or w = [1, 2] for a vector", lists=True)


def _read_gradients(text: str) -> dict[str, object]:
    return read_named(text.lower() if "=" in text else f"w = [{text.strip('[] ')}]", "w = [2, -1]", lists=True)


def _read_logits(text: str) -> list[Num]:
    def fit(rows: Rows) -> Rows | None:
        # One logit is too few, so 1,2 is two logits and not 1.2.
        is_a_decimal = list(map(len, rows)) == [1] and "," in rows[0][0]
        return rows if _is_a_vector(rows) and not is_a_decimal else None

    rows = read_matrix(text, fit, one_row=True)
    logits = [logit for row in rows for logit in row]
    if len(logits) < 2:
        raise InputError(f"that is {in_words(len(logits), 'value')}, and a softmax needs two or more, such as 2, 1")
    if not _is_a_vector(rows):
        raise InputError(f"expected one row or one column, and this has {len(rows)} rows of several values")
    return logits


def _is_a_vector(rows: Sequence[Sized]) -> bool:
    return len(rows) == 1 or all(len(row) == 1 for row in rows)


def _read_hidden(text: str) -> list[Num]:
    return list(map(read_one, text.strip("[] ").replace(",", " ").replace("-", " ").split()))


def _read_names(text: str) -> list[str]:
    return [name for name in text.replace(",", " ").split() if name != "and"]


def _read_epochs(text: str) -> Num:
    return text.strip() if text.strip().isalpha() else read_one(text)


def _has_a_loss(texts: Texts) -> bool:
    return texts.get("loss") in losses.SYNONYMS


def _has_a_relu(texts: Texts) -> bool:
    return any("relu" in text for key, text in texts.items() if split_key(key)[1] == "activation")


def _has_two_classes(texts: Texts) -> bool:
    return texts.get("classes") != SEVERAL_CLASSES


def layer_fields(number: int, shape: tuple[int, int], functions: tuple[str, ...], *, by_column: bool) -> list[Field]:
    """`shape` is the rows and columns of the layer's weights, as they are typed."""
    key = partial(layer_key, number)
    about = f"{shape[0]} × {shape[1]}: a {'column' if by_column else 'row'} for each unit, with ; between rows"
    biases = "one for each unit, or one for all; empty for none"
    leak = Field(key("leak"), f"Leak {number}", "its slope below 0", required=True)
    return [
        choice(key("activation"), f"Activation {number}", {function: function for function in functions}),
        leak.only_if(lambda texts: texts.get(key("activation")) == "leaky-relu"),
        Field(key("weights"), f"Weights {number}", about, None, required=True),
        Field(key("bias"), f"Biases {number}", biases, None, notes={"": "For thresholds, type theta = 0.5, 1"}),
    ]


def gain_field(number: int) -> Field:
    return Field(layer_key(number, "gain"), f"Gain {number}", "the output is f(gain × z)")


def equation_field(number: int) -> Field:
    hint = "such as z = wx + b" if number == 1 else "the next one, if there is one"
    note = "To see each operation in the diagram, give it its own equation: q = x + y, then f = qz"
    return Field(equation_key(number), f"Equation {number}", hint, str.strip, required=number == 1, notes={"": note})


# Each of these stands for several fields: one set for each layer, or one for each equation.
LAYERS, GAINS, EQUATIONS = Field("layers", ""), Field("gains", ""), Field("equations", "")
FUNCTIONS = {
    "network": ("sigmoid", *(name for name in activations.SYNONYMS if name != "sigmoid")),
    "collapse": ("linear", "relu"),
}

_LOSSES = {name: name for name in losses.SYNONYMS}
_LOSS_NOTES = {name: losses.stated(name, summed=True) for name in _LOSSES if name != "output"} | {
    "output": "There is no loss: find the gradients of the output itself."
}
_WEIGHTS_BY_NOTES = {
    "a row": "Each row holds the weights that lead into one unit: z = Wx.",
    BY_COLUMN: "Each column holds the weights that lead into one unit: z = xW.",
}
_SAMPLES = Field("x", "Inputs", "such as 1, 2; for several samples, put ; between them", None, required=True)
_TRAIN_BIAS = switch("train_bias", "Train biases", by_default=True)
_LABELS = choice("labels", "Labels", {"0 and 1": (0, 1), "−1 and 1": (-1, 1)})
_TIE = choice("tie", "y at z = 0", {"1": 1, "0": 0, "−1": -1})
_RELU_AT_ZERO = choice("relu_at_zero", "ReLU′(0)", {"0": 0, "1": 1})
_LOSS_AFTER = switch("loss_after", "Loss after")
_STEPS = Field("steps", "Steps", "by default 1")
_RATE = Field("eta", "η", "the learning rate", required=True)

_NETWORK = Layout(
    "Network",
    "Forward, gradients or training",
    [
        SIZES,
        _SAMPLES,
        LAYERS,
        choice("loss", "Loss", {"none: a forward pass": None} | _LOSSES, _LOSS_NOTES),
        *all_only_if(
            _has_a_loss,
            Field("target", "Targets", "one for each output, with ; between samples", None, required=True).only_if(
                lambda texts: texts["loss"] != "output"
            ),
            Field("eta", "η", "the learning rate; empty to stop at the gradients"),
        ),
    ],
    [
        choice("weights_by", "Unit weights", {"a row": "row", BY_COLUMN: "column"}, _WEIGHTS_BY_NOTES),
        GAINS,
        *all_only_if(
            _has_a_loss,
            Field("epochs", "Epochs", "by default 1"),
            _TRAIN_BIAS,
            choice("delta_sign", "δ is", {"∂L/∂z": 1, "−∂L/∂z": -1}),
            _RELU_AT_ZERO.only_if(_has_a_relu),
            Field("batch", "Batch", "mean (the default), sum, each, or a size", str.strip),
            Field("l2", "λ", "of an L2 penalty; empty for none"),
            choice("l2_half", "Penalty", {"(λ/2)‖w‖²": True, "λ‖w‖²": False}).only_if(has("l2")),
            switch("input_gradient", "Find ∂L/∂x"),
            *all_only_if(has("eta"), _LOSS_AFTER, *OPTIMISER),
        ),
        DECIMALS,
    ],
)
_PERCEPTRON = Layout(
    "Perceptron",
    "Its own rule, Adaline or Hebb",
    [
        _SAMPLES,
        Field("target", "Targets", "one for each sample; empty for outputs only", None),
        Field("weights", "Weights", "one for each input", None, required=True),
        Field("bias", "Bias", "by default 0; for a threshold, type theta = 1", None),
        Field("eta", "η", "by default 1"),
        *all_only_if(
            _has_two_classes,
            _LABELS,
            choice(
                "rule", "Rule", {"η(t − y)x": "error", "ηtx on a miss": "mistake", "Adaline": "adaline", "Hebb": "hebb"}
            ),
        ),
    ],
    [
        Field("epochs", "Epochs", "a number, or converge; by default 1", _read_epochs),
        _TIE.only_if(_has_two_classes),
        _TRAIN_BIAS,
        Field("dead_zone", "Dead zone", "y is 0 where z is this near to 0").only_if(_has_two_classes),
        # It is not a key. It says how to read the weights and the targets.
        choice("classes", "Classes", dict.fromkeys(("two", SEVERAL_CLASSES, SEVERAL_OUTPUTS))),
        DECIMALS,
    ],
)
_TRAIN = Field("train", "Update", "such as w, b; empty to stop at the gradients", _read_names)
_GRAPH = Layout(
    "Computation graph",
    "Any equations, forward and back",
    [
        EQUATIONS,
        Field("values", "Values", "such as x = 3, w = [1, 2]; empty for formulas", _read_values),
        *all_only_if(has("values"), _TRAIN, _RATE.only_if(has("train"))),
    ],
    all_only_if(
        has("values"),
        *all_only_if(has("train"), _STEPS, _LOSS_AFTER, *OPTIMISER),
        _RELU_AT_ZERO,
        choice("tie", "Ties go to", {"the first": "first", "the last": "last", "each, shared": "shared"}),
        choice("abs_at_zero", "|z|′ at 0", {"0": 0, "1": 1, "−1": -1}),
        DECIMALS,
    ),
)
_LOGIC = Layout(
    "Design a network",
    "Step units for a gate, or for points",
    [
        Field("function", "Function", "such as a and not b; empty to give points", str.strip),
        *all_only_if(
            lacks("function"),
            Field("x", "Points", "such as 0, 1; 2, 1", None),
            Field("target", "Targets", "one for each point", None).only_if(has("x")),
        ),
        Field("hidden", "Hidden units", "such as 2; empty for a single unit", _read_hidden),
    ],
    [
        choice("labels", "Labels", {"as the targets": None, **_LABELS.choices}),
        _TIE,
        choice("thresholds", "Rows end in", {"the bias": False, "the threshold": True}),
    ],
)
_LOSS = Layout(
    "Loss",
    "Of given predictions, with gradients",
    [
        Field("y", "Predictions", "such as 0.7, 0.3; put ; between samples", None, required=True),
        Field("target", "Targets", "one for each prediction", None, required=True),
        choice("loss", "Loss", {name: name for name in losses.SYNONYMS if name != "output"}),
    ],
    [
        Field("batch", "Batch", "mean (the default) or sum", str.strip),
        Field("log_base", "Log base", "e (the default), 2 or 10", lambda text: text if text == "e" else read_one(text)),
        Field("margin", "Margin", "by default 1").only_if(lambda texts: "hinge" in texts.get("loss", "")),
        DECIMALS,
    ],
)

LAYOUTS = {
    "network": _NETWORK,
    "perceptron": _PERCEPTRON,
    "count": Layout(
        "Parameter count",
        "Weights and biases, from the sizes",
        [SIZES, choice("bias", "Biases", {"yes": True, "none": False})],
    ),
    "softmax": Layout(
        "Softmax",
        "Probabilities and cross-entropy",
        [
            Field("logits", "Logits", "such as 2, 1, ln 3", _read_logits, required=True),
            Field("class", "True class", "from 1; empty to stop at the probabilities"),
        ],
        [DECIMALS],
    ),
    "descent": Layout(
        "Gradient descent",
        "Steps on a function, by any optimiser",
        [
            Field("loss", "L", "such as (w - 3)^2", str.strip, required=True).only_if(lacks("gradients")),
            Field("start", "Start", "such as w = 0, or x = 0, y = 1", _read_start, required=True),
            _RATE,
            _STEPS,
        ],
        [*OPTIMISER, Field("gradients", "Gradients", "in place of L, such as w = [2, -1]", _read_gradients), DECIMALS],
    ),
    "collapse": Layout("Linear layers as one", "The single layer that equals them", [SIZES, LAYERS]),
    "graph": _GRAPH,
    "loss": _LOSS,
    "logic": _LOGIC,
}
