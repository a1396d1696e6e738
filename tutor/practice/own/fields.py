"""The fields that each kind of problem is entered by."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tutor.errors import InputError
from tutor.practice.own.matrices import as_num, read_matrix, read_vector
from tutor.problems import activations, losses


class Field(NamedTuple):
    key: str  # as in a problem file; a layer's is "layer 1 weights"
    label: str
    hint: str = ""
    read: Callable[[str], object] = as_num
    choices: Mapping[str, object] = {}  # each label's value, the default first
    required: bool = False


def read_sizes(text: str) -> list[int]:
    sizes = text.translate(str.maketrans("-–−,x×→>[]()", " " * 12)).split()
    if len(sizes) < 2 or not all(size.isdecimal() and len(size) < 8 and int(size) for size in sizes):
        raise InputError("expected two or more sizes, such as 2-2-1")
    return list(map(int, sizes))


def _read_start(text: str) -> dict[str, object]:
    text = text if "=" in text or "," in text else f"w = {text}"
    pairs = [part.partition("=") for part in text.replace(";", ",").split(",") if part.strip()]
    if not all(equals for _, equals, _ in pairs):
        raise InputError("expected a value for each variable, such as x = 0, y = 1")
    return {name.strip(): as_num(value) for name, _, value in pairs}


def _one_or_more(text: str) -> object:
    rows = read_matrix(text)
    return rows[0] if len(rows) == 1 else rows


def _choice(key: str, label: str, choices: Mapping[str, object]) -> Field:
    return Field(key, label, "← → to choose", choices=choices)


def layer_fields(number: int, senders: int, units: int, functions: tuple[str, ...]) -> list[Field]:
    name = f"layer {number}"
    shape = f"{units} × {senders}: a row for each unit, with ; between rows"
    return [
        _choice(f"{name} activation", f"Activation {number}", {function: function for function in functions}),
        Field(f"{name} leak", f"Leak {number}", "its slope below 0", required=True),
        Field(f"{name} weights", f"Weights {number}", shape, read_matrix, required=True),
        Field(f"{name} bias", f"Biases {number}", "one for each unit, or one for all; empty for none", read_vector),
    ]


TITLES = {  # of each kind, with what it is for
    "network": ("Network", "Forward, gradients or training"),
    "perceptron": ("Perceptron", "Outputs, updates or whole epochs"),
    "count": ("Parameter count", "Weights and biases, from the sizes"),
    "softmax": ("Softmax", "Probabilities and cross-entropy"),
    "descent": ("Gradient descent", "Steps on a function"),
    "collapse": ("Linear layers as one", "The single layer that equals them"),
}

TITLE = Field("title", "Title", "such as Sheet 3, question 4", str.strip)
SIZES = Field("sizes", "Sizes", "the input first, such as 2-2-1", read_sizes, required=True)
LAYERS = Field("layers", "")  # stands for each layer's own fields
FUNCTIONS = {
    "network": ("sigmoid", *(name for name in activations.SYNONYMS if name != "sigmoid")),
    "collapse": ("linear", "relu"),
}

_SAMPLES = Field("x", "Inputs", "such as 1, 2; for several samples, put ; between them", _one_or_more, required=True)
_EPOCHS = Field("epochs", "Epochs", "by default 1")
_TRAIN_BIAS = _choice("train_bias", "Train biases", {"yes": True, "no": False})

FIELDS = {
    "network": [
        SIZES,
        _SAMPLES,
        LAYERS,
        _choice("loss", "Loss", {"none: a forward pass": None} | {name: name for name in losses.SYNONYMS}),
        Field("target", "Targets", "one for each output, with ; between samples", _one_or_more, required=True),
        Field("eta", "η", "the learning rate; empty to stop at the gradients"),
        _EPOCHS,
        _TRAIN_BIAS,
        _choice("delta_sign", "δ is", {"∂L/∂z": 1, "−∂L/∂z": -1}),
        _choice("relu_at_zero", "ReLU′(0)", {"0": 0, "1": 1}),
        Field("batch", "Batch", "mean (the default), sum, each, or a size", str.strip),
        Field("l2", "λ", "of an L2 penalty; empty for none"),
        _choice("l2_half", "Penalty", {"(λ/2)‖w‖²": True, "λ‖w‖²": False}),
    ],
    "perceptron": [
        _SAMPLES,
        Field("target", "Targets", "one for each sample; empty for outputs only", read_vector),
        Field("weights", "Weights", "one for each input", read_vector, required=True),
        Field("bias", "Bias", "by default 0"),
        Field("eta", "η", "by default 1"),
        _EPOCHS,
        _choice("labels", "Labels", {"0 and 1": (0, 1), "−1 and 1": (-1, 1)}),
        _choice("tie", "y at z = 0", {"1": 1, "0": 0, "−1": -1}),
        _choice("rule", "Rule", {"η(t − y)x": "error", "ηtx on a miss": "mistake"}),
        _TRAIN_BIAS,
    ],
    "count": [SIZES, _choice("bias", "Biases", {"yes": True, "none": False})],
    "softmax": [
        Field("logits", "Logits", "such as 2, 1, ln 3", read_vector, required=True),
        Field("class", "True class", "from 1; empty to stop at the probabilities"),
    ],
    "descent": [
        Field("loss", "L", "such as (w - 3)^2", str.strip, required=True),
        Field("start", "Start", "such as w = 0, or x = 0, y = 1", _read_start, required=True),
        Field("eta", "η", "the learning rate", required=True),
        Field("steps", "Steps", "by default 1"),
    ],
    "collapse": [SIZES, LAYERS],
}
WITH_A_LOSS = ("target", "eta", "epochs", "train_bias", "delta_sign", "relu_at_zero", "batch", "l2", "l2_half")
