"""The layers of a network as a problem file gives them, checked, named and put on a worksheet."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import Literal, NamedTuple

import msgspec

from tutor.engine.formula import Const, Formula, Ref
from tutor.engine.numbers import subscript, superscript
from tutor.engine.worksheet import Worksheet
from tutor.errors import InputError
from tutor.problems.activations import SYNONYMS, Activation
from tutor.problems.givens import Num, Unused, bias_for, choose, give, names
from tutor.words import counted

Naming = Literal["edges", "letters", "entries"]  # w(x₁→h₂), c or W(2,1)

_HIDDEN_LETTERS = "hgk"


class Layer(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    weights: list[list[Num]]
    activation: str
    bias: list[Num] | Num | None = None
    leak: Num | None = None
    threshold: list[Num] | Num | None = None  # in place of bias


class Parameters(NamedTuple):
    """One layer as it stands between two updates. Lists count from 0, and ids from 1."""

    number: int
    title: str
    units: list[str]
    senders: list[str]
    activation: Activation
    weights: list[list[Ref]]
    biases: list[Ref]  # empty where there are none

    @property
    def square(self) -> bool:
        return len(self.units) == len(self.senders) > 1


def lay_out(
    sheet: Worksheet,
    layers: Sequence[Layer],
    inputs: int,
    *,
    leak: Num | None = None,
    relu_at_zero: int = 0,
    naming: Naming = "edges",
) -> list[Parameters]:
    if not layers:
        raise InputError("layers: expected at least one [[layers]] table")
    if naming == "letters" and sum(len(row) for layer in layers for row in layer.weights) > 16:
        raise InputError("letters: there are letters for 16 weights at most")
    alphabet = (letter for letter in ascii_lowercase if letter not in _HIDDEN_LETTERS + "lotxyz")
    laid, senders = [], names("x", inputs)
    for number, layer in enumerate(layers, 1):
        _check_shape(layer, number, len(senders))
        letter, title = _role(number, len(layers))
        units = names(letter, len(layer.weights))
        activation = _activation(sheet, layer, number, leak)._replace(slope_at_zero=relu_at_zero)
        suffix = subscript(number) if len(layers) > 1 else ""
        weights, biases = list[list[Ref]](), list[Ref]()
        for j, (unit, row) in enumerate(zip(units, layer.weights, strict=True), 1):
            weights.append([])
            for i, (sender, weight) in enumerate(zip(senders, row, strict=True), 1):
                symbol = f"W{suffix}({j},{i})" if naming == "entries" else f"w({sender}→{unit})"
                symbol = next(alphabet) if naming == "letters" else symbol
                weights[-1].append(give(sheet, f"w.{number}.{j}.{i}@0", symbol, weight, f"layer {number} weights"))
        for j, (unit, bias) in enumerate(zip(units, _biases(layer, number), strict=False), 1):
            symbol = f"b{suffix}({j})" if naming == "entries" else f"b({unit})"
            biases.append(give(sheet, f"b.{number}.{j}@0", symbol, bias, f"layer {number} bias"))
        laid.append(Parameters(number, f"{title} · {activation.title}", units, senders, activation, weights, biases))
        senders = units
    return laid


def with_missing_edges(sheet: Worksheet, layer: Parameters) -> list[list[Formula]] | None:
    """The weights that someone would use who took the layer as fully connected, if its edges share one."""
    present = {sheet.exact[weight.id] for row in layer.weights for weight in row}
    if len(present) != 2 or 0 not in present:
        return None
    shared = Const(max(present, key=abs))
    return [[weight if sheet.exact[weight.id] else shared for weight in row] for row in layer.weights]


def thresholds_stated(layers: Sequence[Layer]) -> str:
    """A sentence to add to the question, if any layer has thresholds."""
    has_thresholds = any(layer.threshold is not None for layer in layers)
    return " Each threshold θ is shown as the bias b = −θ." if has_thresholds else ""


def unused_leaks(layers: Sequence[Layer], leak: Num | None = None) -> Iterator[Unused]:
    """`leak` is the one that is given for all layers."""
    remedy = 'Write activation = "leaky-relu", or remove leak.'
    leaky = []
    for number, layer in enumerate(layers, 1):
        if function_of(layer, number) == "leaky-relu":
            leaky.append(layer)
        elif layer.leak is not None:
            yield Unused(f"layer {number} leak", "that layer is not a leaky ReLU", remedy, refused=True)
    if leak is None:
        return
    if not leaky:
        yield Unused("leak", "no layer is a leaky ReLU", remedy, refused=True)
    elif all(layer.leak is not None for layer in leaky):
        yield Unused("leak", "each leaky ReLU layer has a leak of its own", "Remove one of them.", refused=True)


def function_of(layer: Layer, number: int) -> str:
    """The standard name of its activation."""
    return choose(layer.activation, SYNONYMS, f"layer {number} activation")


def _role(number: int, depth: int) -> tuple[str, str]:
    if number == depth:
        return "y", "output"
    few = depth - 1 <= len(_HIDDEN_LETTERS)
    letter = _HIDDEN_LETTERS[number - 1] if few else "h" + superscript(str(number))
    return letter, "hidden" if depth == 2 else f"hidden {number}"


def _biases(layer: Layer, number: int) -> list[Num]:
    if layer.threshold is None:
        return _as_list(layer.bias)
    return [bias_for(threshold, f"layer {number} threshold") for threshold in _as_list(layer.threshold)]


def _as_list(values: list[Num] | Num | None) -> list[Num]:
    if values is None:
        return []
    return values if isinstance(values, list) else [values]


def _check_shape(layer: Layer, number: int, senders: int) -> None:
    widths = sorted({len(row) for row in layer.weights})
    if not widths:
        raise InputError(f"layer {number} weights: expected a row for each unit, and there are none")
    if len(widths) > 1:
        raise InputError(f"layer {number} weights: rows differ in length ({widths[0]} and {widths[-1]})")
    if widths[0] != senders:
        source = "x has" if number == 1 else f"layer {number - 1} sends"
        hint = " It would fit transposed: write one row for each unit." if len(layer.weights) == senders else ""
        found = f"{source} {counted(senders, 'value')}, but each row has {widths[0]}"
        raise InputError(f"layer {number} weights: {found}.{hint}")
    for key, values in (("bias", layer.bias), ("threshold", layer.threshold)):
        if values is not None and (count := len(_as_list(values))) != len(layer.weights):
            expected = counted(len(layer.weights), "value")
            raise InputError(f"layer {number} {key}: expected {expected}, one for each unit, not {count}")


def _activation(sheet: Worksheet, layer: Layer, number: int, leak: Num | None) -> Activation:
    name = function_of(layer, number)
    if name != "leaky-relu":
        return Activation(name)
    leak = leak if layer.leak is None else layer.leak
    if leak is None:
        raise InputError(f"layer {number}: leaky-relu needs leak, its slope below 0, such as leak = 0.1")
    return Activation(name, give(sheet, f"leak.{number}", "α", leak, f"layer {number} leak"))
