"""The fields that each kind of problem is entered by."""

import re
from collections.abc import Callable, Mapping, Sequence, Sized
from typing import NamedTuple

from tutor.engine.lists import Rows
from tutor.engine.spelling import NARROW
from tutor.errors import InputError
from tutor.practice.own.matrices import read_matrix, read_one
from tutor.practice.own.sizes import read_sizes
from tutor.problems import activations, losses
from tutor.problems.givens import Num
from tutor.words import in_words


class Field(NamedTuple):
    key: str  # as in a problem file; a layer's is "layer 1 weights"
    label: str
    hint: str = ""
    read: Callable[[str], object] | None = read_one  # None for a list whose length depends on other fields
    choices: Mapping[str, object] = {}  # each label's value, the default first
    required: bool = False

    @property
    def is_a_list(self) -> bool:
        return self.read is None or self.key == "logits"


def _read_start(text: str) -> dict[str, object]:
    """A value runs up to the next name, so the comma in x = 0,5 is a decimal comma."""
    text = text.translate(NARROW).strip("{} ")
    before, *pairs = re.split(r"(?<!\w)([^\W\d]\w*)\s*=", text if "=" in text else f"w = {text}")
    names = [name.lower() for name in pairs[::2]]
    values = [re.sub(r"\band\s*$", "", value).strip(" ,;") for value in pairs[1::2]]
    if before.strip() or not names or not all(values) or any(", " in value for value in values):
        raise InputError("expected a value for each variable, such as x = 0, y = 1")
    if len(set(names)) < len(names):
        raise InputError(f"{max(names, key=names.count)} is given twice")
    return dict(zip(names, map(read_one, values), strict=True))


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


def _choice(key: str, label: str, choices: Mapping[str, object]) -> Field:
    return Field(key, label, "← → to choose", choices=choices)


def layer_fields(number: int, senders: int, units: int, functions: tuple[str, ...]) -> list[Field]:
    name = f"layer {number}"
    shape = f"{units} × {senders}: a row for each unit, with ; between rows"
    return [
        _choice(f"{name} activation", f"Activation {number}", {function: function for function in functions}),
        Field(f"{name} leak", f"Leak {number}", "its slope below 0", required=True),
        Field(f"{name} weights", f"Weights {number}", shape, None, required=True),
        Field(f"{name} bias", f"Biases {number}", "one for each unit, or one for all; empty for none", None),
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

_SAMPLES = Field("x", "Inputs", "such as 1, 2; for several samples, put ; between them", None, required=True)
_EPOCHS = Field("epochs", "Epochs", "by default 1")
_TRAIN_BIAS = _choice("train_bias", "Train biases", {"yes": True, "no": False})

FIELDS = {
    "network": [
        SIZES,
        _SAMPLES,
        LAYERS,
        _choice("loss", "Loss", {"none: a forward pass": None} | {name: name for name in losses.SYNONYMS}),
        Field("target", "Targets", "one for each output, with ; between samples", None, required=True),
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
        Field("target", "Targets", "one for each sample; empty for outputs only", None),
        Field("weights", "Weights", "one for each input", None, required=True),
        Field("bias", "Bias", "by default 0; for a threshold, type theta = 1"),
        Field("eta", "η", "by default 1"),
        _EPOCHS,
        _choice("labels", "Labels", {"0 and 1": (0, 1), "−1 and 1": (-1, 1)}),
        _choice("tie", "y at z = 0", {"1": 1, "0": 0, "−1": -1}),
        _choice("rule", "Rule", {"η(t − y)x": "error", "ηtx on a miss": "mistake"}),
        _TRAIN_BIAS,
    ],
    "count": [SIZES, _choice("bias", "Biases", {"yes": True, "none": False})],
    "softmax": [
        Field("logits", "Logits", "such as 2, 1, ln 3", _read_logits, required=True),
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
