"""Stems about networks with weights."""

from collections.abc import Sequence

from tutor.engine.numbers import subscript, superscript
from tutor.practice.exam.prose.needs import Needs, Sentences, from_the_drill, has_other_keys, prose
from tutor.problems import losses
from tutor.problems.activations import STEP_RULE, Activation
from tutor.problems.collapse import Collapse
from tutor.problems.givens import IdParts, choose, id_parts, samples_of, step_id
from tutor.problems.layers import Layer, function_of
from tutor.problems.network import Network
from tutor.topics.backprop.matrices import Backward
from tutor.topics.backprop.notation import LOSSES, Notation
from tutor.topics.separability.xor import Xor
from tutor.words import listed

_WORDED_KEYS = (
    *("title", "ask", "x", "layers", "target", "loss", "eta", "epochs", "train_bias", "l2", "l2_half"),
    *("relu_at_zero", "delta_sign", "factors", "letters", "matrices", "twins"),
)


@prose.register
def _network(network: Network, needs: Needs) -> Sentences:
    functions = _functions(network.layers)
    is_a_batch = len(samples_of(network.x)) > 1
    if network.matrices and len(functions) == 1:
        yield from _in_matrices(functions[0], needs)
    elif is_a_batch or has_other_keys(network, _WORDED_KEYS) or "leaky ReLU" in functions:
        yield from from_the_drill(needs)
    else:
        yield from _drawn(network.layers, needs)
        yield "Each letter on an edge is a weight." if network.letters else ""
        if network.loss:
            yield from _trained(network, choose(network.loss, losses.SYNONYMS, "loss"), needs)
        yield from _corners(network, needs)
        yield from _symbols(network, needs)


def _functions(layers: Sequence[Layer]) -> list[str]:
    return [Activation(function_of(layer, number)).title for number, layer in enumerate(layers, 1)]


def _drawn(layers: Sequence[Layer], needs: Needs) -> Sentences:
    *hidden, last = _functions(layers)
    numbered = enumerate(needs.sheet.parts.units[-1], 1)
    outputs = [name for unit, name in numbered if needs(f"z.{len(layers)}.{unit}")] or ["y"]
    has_one_output = len(outputs) == 1
    one_layer = "neuron" if has_one_output else "layer"
    drawn = "neural network" if hidden else one_layer
    biases = needs.givens("b.*")
    held = f"with its weights and {'biases' if biases[1:] else 'bias'} (b)" if biases else "which has no bias"
    yield f"Consider the {drawn} shown below, {held}."
    output = f"the {'output' if has_one_output else 'outputs'} {listed(outputs)}"
    its_output = f"{output} {_using(last, is_one=has_one_output)}"
    has_one_hidden_unit = sum(len(layer.weights) for layer in layers[:-1]) == 1
    units = "The hidden unit" if has_one_hidden_unit else "The hidden units"
    kinds = " and ".join(dict.fromkeys(hidden))
    if not hidden:
        yield f"{its_output[0].upper()}{its_output[1:]}."
    elif kinds == last:
        yield f"{units} and {output} {_using(last, is_one=False)}."
    else:
        yield f"{units} {_using(kinds, is_one=has_one_hidden_unit)}, and {its_output}."
    if "step" in (*hidden, last):
        yield STEP_RULE


def _using(function: str, *, is_one: bool) -> str:
    if function == "linear":
        return "is linear" if is_one else "are linear"
    return f"{'uses' if is_one else 'use'} the {function} activation"


def _trained(network: Network, loss: str, needs: Needs) -> Sentences:
    if loss != "output" and needs("loss*", "delta.*"):
        needs.also("t.*")
        targets = needs.equations("t.*")
        formula = losses.stated(loss, summed=len(targets) > 1)
        yield f"For the {'targets' if len(targets) > 1 else 'target'} {listed(targets)}, the loss is {formula}."
    penalty = "(λ/2)‖w‖²" if network.l2_half else "λ‖w‖²"
    weights = "w is the vector of all weights" + (" (biases excluded)" if needs("b.*") else "")
    strength = "the regularisation strength is λ = {l2#}"
    yield needs.say(f"The objective is J = L + {penalty}, where {weights} and {strength}.")
    trained = ""
    if needs("b.*"):
        trained = " and biases" if network.train_bias else ", but not the biases,"
    yield needs.say(f"All weights{trained} are updated by gradient descent with the learning rate η = {{eta#}}.")


def _corners(network: Network, needs: Needs) -> Sentences:
    """Gives ReLU's slope at 0, but only if a gradient passes a ReLU whose net input is 0."""
    functions = _functions(network.layers)
    for id in needs.ids:
        name, indices, time, _ = id_parts(id)
        if name != "delta" or functions[indices[0] - 1] != "ReLU":
            continue
        if not needs.sheet.exact[step_id("z", *indices, time=time)]:
            yield f"Take the derivative of ReLU at 0 as {network.relu_at_zero}."
            return


def _symbols(network: Network, needs: Needs) -> Sentences:
    """Says what each symbol in the task stands for."""
    symbols, units = needs.sheet.symbols, needs.sheet.parts.units
    weights, biases, deltas = dict[str, str](), dict[str, str](), dict[str, str]()  # each by its symbol
    for step in needs.asked:
        match id_parts(step.id):
            case IdParts("w" | "dw", (layer, unit, sender)) if not network.letters:
                edge = f"from {units[layer - 1][sender - 1]} to {units[layer][unit - 1]}"
                weights[symbols[f"w.{layer}.{unit}.{sender}@0"]] = f"the weight {edge}"
            case IdParts("b" | "db", (layer, unit)):
                biases[symbols[f"b.{layer}.{unit}@0"]] = f"the bias of the unit {units[layer][unit - 1]}"
            case IdParts("delta", (layer, unit)):
                deltas[step.symbol] = units[layer][unit - 1]
    meanings = [*weights.items(), *biases.items()]
    if deltas:
        sign = "−" if network.delta_sign < 0 else ""
        differentiated = "y" if network.loss == "output" else "L"
        meaning = f"the gradient {sign}∂{differentiated}/∂z for the net input z of {listed(list(deltas.values()))}"
        meanings.append((listed(list(deltas)), meaning))
    if meanings:
        first, *others = meanings
        clauses = [" denote ".join(first), *map(" ".join, others)]
        yield f"Let {listed(clauses)}."


def _applied(function: str, net_input: str) -> str:
    return net_input if function == "linear" else f"{function}({net_input})"


def _parameters(has_biases: bool) -> str:
    return "the weights W and the biases b" if has_biases else "the weights W"


def _in_matrices(function: str, needs: Needs) -> Sentences:
    has_biases = needs("b.*")
    output = _applied(function, "Wx + b" if has_biases else "Wx")
    yield f"Consider a layer with {_parameters(has_biases)} shown below. For a sample x, its output is y = {output}."
    example = needs.asked[:2][-1]  # the first has 1 for both of its numbers
    place = id_parts(example.id)
    unit, sample = place.indices[-1], place.time  # each sample has a pass of its own
    yield "Each row of X is a sample."
    yield f"Here {example.symbol} denotes component {unit} of the output for sample {sample}."


@prose.register
def _collapse(stack: Collapse, needs: Needs) -> Sentences:
    if "ReLU" in _functions(stack.layers):
        needs.also("w.*")  # which edges there are is the question, so all are drawn
        needs.stated |= {id for id in needs.givens("w.*") if not needs.sheet.exact[id]}  # an edge that is not there
        yield "Consider the network of ReLU units shown below, with its weights. Any edges that cross are not joined."
        yield "Every input is positive." if needs("b.*") else "It has no bias, and every input is positive."
        first = needs.asked[0]
        if first in needs.asks("w.*"):
            units, (layer, unit, source) = needs.sheet.parts.units, id_parts(first.id).indices
            edge = f"from {units[0][source - 1]} to the output {units[layer][unit - 1]}"
            and_so_on = ", and so on" if len(needs.asked) > 1 else ""
            yield f"Here {first.symbol} denotes the weight {edge}{and_so_on}."
        return
    biased = any(layer.bias is not None for layer in stack.layers)
    formula = "x"
    for number in range(1, len(stack.layers) + 1):
        index = subscript(number)
        operand = f"({formula})" if biased and number > 1 else formula
        formula = f"W{index}{operand} + b{index}" if biased else f"W{index}{operand}"
    parameters = _parameters(biased)
    yield f"Consider a network of linear layers with {parameters}. For the input x, its output is y = {formula}."
    entries = []
    if needs.asks("w.*"):
        entries.append("W(i,j) denotes the entry of W in row i and column j")
    if needs.asks("b.*"):
        entries.append("B(i) denotes entry i of B")
    yield f"Here {', and '.join(entries)}."


@prose.register
def _in_books_notation(chain: Notation, needs: Needs) -> Sentences:
    inner, outer = (Activation(name).title for name in chain.activations)
    net = "w⁽²⁾a⁽¹⁾ + b⁽²⁾"
    yield (
        f"Consider a network with the weights w and biases b shown below. Layer 1 gives a⁽¹⁾ = {inner}(w⁽¹⁾x + b⁽¹⁾), "
        f"and layer 2 gives the output ŷ = {_applied(outer, net)}."
    )
    yield needs.say(f"For the target y = {{t.*}}, the loss is L = {LOSSES[chain.loss]}.")


@prose.register
def _backward_in_matrices(layer: Backward, needs: Needs) -> Sentences:
    here, after = (superscript(f"({layer.layer + by})") for by in (0, 1))
    yield (
        "Consider a network in which each layer l has the weights W⁽ˡ⁾, the biases b⁽ˡ⁾ "
        "and the net input z⁽ˡ⁾ = W⁽ˡ⁾a⁽ˡ⁻¹⁾ + b⁽ˡ⁾."
    )
    yield f"The output of layer {layer.layer} is a{here} = {Activation(layer.activation).title}(z{here})."
    yield f"For the loss L, let δ{after} denote the gradient ∂L/∂z{after}."
    yield "The entry of W in row 1 and column 2 is W₁₂, and so on." if needs.asked[1:] else ""


@prose.register
def _xor(network: Xor, needs: Needs) -> Sentences:
    needs.told("x.*")  # they are every pair of 0 and 1
    return from_the_drill(needs)
