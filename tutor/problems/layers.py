"""The layers of a network as a problem file gives them, checked, named and put on a worksheet."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from tutor.engine.formula import Const, Formula, Ref
from tutor.engine.numbers import subscript, superscript
from tutor.engine.worksheet import Worksheet
from tutor.errors import InputError
from tutor.problems.activations import SYNONYMS, Activation
from tutor.problems.givens import Num, Unused, choose, give, names
from tutor.problems.givens import number as number_in
from tutor.problems.thresholds import bias_for
from tutor.words import counted

Naming = Literal["edges", "letters", "entries"]  # w(x₁→h₂), c or W(2,1)

_HIDDEN_LETTERS = "hgk"


class Layer(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    weights: list[list[Num]]
    activation: str
    bias: list[Num] | Num | None = None
    leak: Num | None = None
    threshold: list[Num] | Num | None = None  # in place of bias
    gain: Num | None = None  # the output is f(gain × z)


class Parameters(NamedTuple):
    """One layer as it stands between two updates. Lists count from 0, and ids from 1."""

    number: int
    title: str
    units: list[str]
    senders: list[str]
    activation: Activation
    weights: list[list[Ref]]
    biases: list[Ref]  # or thresholds; empty where there are neither
    has_thresholds: bool = False
    by_column: bool = False  # the question prints a column for each unit, but `weights` always has a row for each

    @property
    def bias_name(self) -> str:
        """The name that its biases or thresholds have in step ids."""
        return "theta" if self.has_thresholds else "b"

    @property
    def bias_letter(self) -> str:
        return "θ" if self.has_thresholds else "b"

    @property
    def bias_noun(self) -> str:
        return "threshold" if self.has_thresholds else "bias"

    @property
    def weights_and_biases(self) -> list[Ref]:
        return [ref for row in (*self.weights, self.biases) for ref in row]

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
    by_column: bool = False,
) -> list[Parameters]:
    if not layers:
        raise InputError("layers: expected at least one [[layers]] table")
    if naming == "letters" and sum(len(row) for layer in layers for row in layer.weights) > 16:
        raise InputError("letters: there are letters for 16 weights at most")
    alphabet = (letter for letter in ascii_lowercase if letter not in _HIDDEN_LETTERS + "lotxyz")
    laid, senders = [], names("x", inputs)
    for number, layer in enumerate(layers, 1):
        _check_weights(layer.weights, number, len(senders), by_column=by_column)
        layer = transposed(layer) if by_column else layer
        layer = _with_one_bias_each(layer)
        _check_biases(layer, number)
        letter, title = _role(number, len(layers))
        units = names(letter, len(layer.weights))
        activation = _activation(sheet, layer, number, leak)._replace(slope_at_zero=relu_at_zero)
        suffix = subscript(number) if len(layers) > 1 else ""
        activation = activation._replace(gain=_gain(sheet, layers, number))
        weights, biases = list[list[Ref]](), list[Ref]()
        for j, (unit, row) in enumerate(zip(units, layer.weights, strict=True), 1):
            weights.append([])
            for i, (sender, weight) in enumerate(zip(senders, row, strict=True), 1):
                if naming == "letters":
                    symbol = next(alphabet)
                elif naming == "entries":
                    symbol = f"W{suffix}({i},{j})" if by_column else f"W{suffix}({j},{i})"
                else:
                    symbol = f"w({sender}→{unit})"
                weights[-1].append(give(sheet, f"w.{number}.{j}.{i}@0", symbol, weight, f"layer {number} weights"))
        title = f"{title} · {activation.title}"
        has_thresholds = layer.threshold is not None
        parameters = Parameters(number, title, units, senders, activation, weights, biases, has_thresholds, by_column)
        letter = parameters.bias_letter
        values = layer.threshold if has_thresholds else layer.bias
        for j, (unit, value) in enumerate(zip(units, _as_list(values), strict=False), 1):
            id, key = f"{parameters.bias_name}.{number}.{j}@0", f"layer {number} {parameters.bias_noun}"
            symbol = f"{letter}{suffix}({j})" if naming == "entries" else f"{letter}({unit})"
            biases.append(give(sheet, id, symbol, value, key))
        laid.append(parameters)
        senders = units
    sheet.parts.units = [laid[0].senders, *(layer.units for layer in laid)]
    return laid


def with_missing_edges(sheet: Worksheet, layer: Parameters) -> list[list[Formula]] | None:
    """Returns the weights that someone would use who took the layer as fully connected, if its edges share one."""
    present = {sheet.exact[weight.id] for row in layer.weights for weight in row}
    if len(present) != 2 or 0 not in present:
        return None
    shared = Const(max(present, key=abs))
    return [[weight if sheet.exact[weight.id] else shared for weight in row] for row in layer.weights]


def transposed(layer: Layer) -> Layer:
    return replace(layer, weights=[list(column) for column in zip(*layer.weights, strict=True)])


def with_biases(layers: Sequence[Layer]) -> list[Layer]:
    """Returns the same layers, with the bias −θ in place of each threshold θ."""
    return [_with_biases(layer, number) for number, layer in enumerate(layers, 1)]


def unused_leaks(layers: Sequence[Layer], leak: Num | None = None) -> Iterator[Unused]:
    """Yields each leak that no layer uses. `leak` is the one that is given for all layers."""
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
    """Returns the standard name of its activation."""
    try:
        return choose(layer.activation, SYNONYMS, f"layer {number} activation")
    except InputError as error:
        raise InputError(
            f'{error}. For another function, write the layers as equations, with kind = "graph".'
        ) from None


def _role(number: int, depth: int) -> tuple[str, str]:
    if number == depth:
        return "y", "output"
    few = depth - 1 <= len(_HIDDEN_LETTERS)
    letter = _HIDDEN_LETTERS[number - 1] if few else "h" + superscript(str(number))
    return letter, "hidden" if depth == 2 else f"hidden {number}"


def _with_biases(layer: Layer, number: int) -> Layer:
    if layer.threshold is None:
        return layer
    biases = [bias_for(threshold, f"layer {number} threshold") for threshold in _as_list(layer.threshold)]
    return replace(layer, bias=biases if isinstance(layer.threshold, list) else biases[0], threshold=None)


def _with_one_bias_each(layer: Layer) -> Layer:
    """A bias or a threshold that is not in a list stands for every unit's."""

    def for_each(value: list[Num] | Num | None) -> list[Num] | None:
        return value if value is None or isinstance(value, list) else [value] * len(layer.weights)

    return replace(layer, bias=for_each(layer.bias), threshold=for_each(layer.threshold))


def _as_list(values: list[Num] | Num | None) -> list[Num]:
    if values is None:
        return []
    return values if isinstance(values, list) else [values]


def _check_weights(weights: list[list[Num]], number: int, senders: int, *, by_column: bool) -> None:
    widths = sorted({len(row) for row in weights})
    line = "column" if by_column else "row"
    if not widths or (by_column and widths == [0]):
        raise InputError(f"layer {number} weights: expected a {line} for each unit, and there are none")
    if len(widths) > 1:
        raise InputError(f"layer {number} weights: rows differ in length ({widths[0]} and {widths[-1]})")
    units, each = (widths[0], len(weights)) if by_column else (len(weights), widths[0])
    if each != senders:
        source = "x has" if number == 1 else f"layer {number - 1} sends"
        hint = f" It would fit transposed: write one {line} for each unit." if units == senders else ""
        found = f"{source} {counted(senders, 'value')}, but each {line} has {each}"
        raise InputError(f"layer {number} weights: {found}.{hint}")


def _check_biases(layer: Layer, number: int) -> None:
    for key, values in (("bias", layer.bias), ("threshold", layer.threshold)):
        if values is not None and (count := len(_as_list(values))) != len(layer.weights):
            expected = counted(len(layer.weights), "value")
            raise InputError(f"layer {number} {key}: expected {expected}, one for each unit, not {count}")


def _gain(sheet: Worksheet, layers: Sequence[Layer], number: int) -> Ref | None:
    gain, key = layers[number - 1].gain, f"layer {number} gain"
    if gain is None or number_in(gain, key) == 1:
        return None
    if number_in(gain, key) <= 0:
        raise InputError(f"{key}: expected a number above 0")
    return give(sheet, f"gain.{number}", "gain" + (subscript(number) if len(layers) > 1 else ""), gain, key)


def _activation(sheet: Worksheet, layer: Layer, number: int, leak: Num | None) -> Activation:
    name = function_of(layer, number)
    if name != "leaky-relu":
        return Activation(name)
    leak = leak if layer.leak is None else layer.leak
    if leak is None:
        raise InputError(f"layer {number}: leaky-relu needs leak, its slope below 0, such as leak = 0.1")
    return Activation(name, give(sheet, f"leak.{number}", "α", leak, f"layer {number} leak"))
