"""A network problem as other books would set it. Each version comes with the words for its difference."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from tutor.problems import losses
from tutor.problems.activations import Activation
from tutor.problems.givens import choose, id_parts, number, samples_of
from tutor.problems.layers import Layer, function_of, transposed
from tutor.problems.network.keys import NetworkKeys
from tutor.problems.thresholds import AS_A_BIAS, AS_A_THRESHOLD, counterpart

_Versions = Iterator[tuple[str, NetworkKeys]]

_SAME_NAME_ELSEWHERE = {
    "sigmoid": ("bipolar-sigmoid", "the bipolar sigmoid, 2σ(z) − 1"),
    "bipolar-sigmoid": ("sigmoid", "the plain sigmoid, from 0 to 1"),
    "step": ("sign", "a step from −1 to 1"),
    "sign": ("step", "a step from 0 to 1"),
}
_S_SHAPED = ("sigmoid", "bipolar-sigmoid", "tanh")
_USUAL_GAINS = (2, 0.5)


def common(network: NetworkKeys, steps: Collection[str]) -> _Versions:
    if not network.loss:
        return
    loss = choose(network.loss, losses.SYNONYMS, "loss")
    sign = -network.delta_sign
    has_deltas = any(id_parts(id).name == "delta" for id in steps)  # nothing else shows the sign
    if has_deltas:
        yield f"δ = {'−' if sign < 0 else ''}∂L/∂z", replace(network, delta_sign=sign)
    if loss in losses.OTHER_HALF:
        other, words = losses.OTHER_HALF[loss]
        yield words, replace(network, loss=other)
        if has_deltas:
            yield f"{words}, and δ of the other sign", replace(network, loss=other, delta_sign=sign)
    if any(Activation(name).kinked for name in _functions(network)):
        slope = 1 - network.relu_at_zero
        yield f"a slope of {slope} for a ReLU at 0", replace(network, relu_at_zero=slope)
    if number(network.l2):
        yield f"the penalty {'λ' if network.l2_half else '(λ/2)'}‖w‖²", replace(network, l2_half=not network.l2_half)
    samples = len(samples_of(network.x))
    batch_size, is_averaged = network.batching(samples)
    if batch_size == samples > 1:
        pooled = "sum" if is_averaged else "mean"
        yield f"the {pooled} over the batch", replace(network, batch=pooled)
    yield from network.other_optimiser_conventions()


def rarer(network: NetworkKeys) -> _Versions:
    layers, functions = network.layers, _functions(network)
    has_thresholds = any(layer.threshold is not None for layer in layers)
    if has_thresholds or any(layer.bias is not None for layer in layers):
        swapped = [replace(layer, bias=layer.threshold, threshold=layer.bias) for layer in layers]
        ask = list(map(counterpart, network.asked))
        yield AS_A_BIAS if has_thresholds else AS_A_THRESHOLD, replace(network, layers=swapped, ask=ask)
    if any(map(_is_square, layers)):
        # Any other layer fits only one way round, so it must go on meaning the same.
        turned = [layer if _is_square(layer) else transposed(layer) for layer in layers]
        line = "row" if network.by_column else "column"
        yield f"a {line} of weights for each unit", replace(network, layers=turned, weights_by=line)
    for name, (other, words) in _SAME_NAME_ELSEWHERE.items():
        if name in functions:
            pairs = zip(layers, functions, strict=True)
            changed = [replace(layer, activation=other) if function == name else layer for layer, function in pairs]
            yield words, replace(network, layers=changed)
    yield from _with_a_gain(network)
    if network.loss:
        for other, words in losses.look_alikes(choose(network.loss, losses.SYNONYMS, "loss")).items():
            yield words, replace(network, loss=other)


def _with_a_gain(network: NetworkKeys) -> _Versions:
    pairs = list(zip(network.layers, _functions(network), strict=True))
    if any(layer.gain is not None for layer in network.layers) or not any(name in _S_SHAPED for _, name in pairs):
        return
    for gain in _USUAL_GAINS:
        layers = [replace(layer, gain=gain) if name in _S_SHAPED else layer for layer, name in pairs]
        yield f"a gain of {gain}, which multiplies z inside the activation", replace(network, layers=layers)


def _functions(network: NetworkKeys) -> list[str]:
    return [function_of(layer, number) for number, layer in enumerate(network.layers, 1)]


def _is_square(layer: Layer) -> bool:
    return len(layer.weights) == len(layer.weights[0]) > 1
