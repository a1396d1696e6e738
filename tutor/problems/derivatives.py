"""The derivatives of problems that leave part of the chain out, such as a slope asked for from an output alone."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import partial

from tutor.engine.derivatives import Derivative, Link
from tutor.engine.formula import Call, Const, Formula, Named, Power, Ref
from tutor.engine.numbers import subscript
from tutor.engine.trees import rewritten, shape, substitute, with_parts
from tutor.problems import losses
from tutor.problems.activations import Activation, softmax
from tutor.problems.updates import Penalty, pool


def of_a_loss(name: str, loss: Ref, y: Ref) -> Derivative:
    return Derivative(loss, y, by_a_probability=name in losses.CANCELS_WITH)


def of_a_unit(activation: Activation, z: Ref) -> Derivative:
    a = unasked("a")
    return Derivative(a, z, links=[Link(a, activation.of(z), activation.slope)])


def behind_outputs(function: str, outputs: Sequence[Ref], index: int, of: Ref) -> Derivative:
    """Returns the derivative with respect to one output's net input, where the question gives only the outputs."""
    zs = [unasked("z" + (subscript(number) if len(outputs) > 1 else "")) for number in range(1, len(outputs) + 1)]
    unstated = [Link(z, net_input_for(function, output)) for z, output in zip(zs, outputs, strict=True)]
    if function == "softmax":
        slope = partial(softmax_slope, {z.id: output for z, output in zip(zs, outputs, strict=True)})
        links = [Link(output, formula, slope) for output, formula in zip(outputs, softmax(zs), strict=True)]
        note = "The question gives no logits z. The logarithms of the probabilities will do, so they are used here."
    else:
        unit = Activation(function)
        links = [Link(output, unit.of(z), unit.slope) for z, output in zip(zs, outputs, strict=True)]
        note = "The question gives only the unit's output. Here z is the net input that gives that output."
    return Derivative(of, zs[index], links=links, unstated=unstated, note=note)


def softmax_slope(outputs: Mapping[str, Ref], z: Ref, p: Ref) -> Formula:
    """Returns ∂p/∂z. `outputs` has the probability that goes with each logit's id."""
    other = outputs[z.id]
    return p * (1 - p) if other.id == p.id else -(p * other)


def net_input_for(function: str, a: Formula) -> Formula:
    """Returns a z that gives a smooth unit this output."""
    match function:
        case "sigmoid":
            return Call("ln", a / (1 - a))
        case "tanh":
            return Call("ln", (1 + a) / (1 - a)) / 2
        case "softmax":
            return Call("ln", a)
    return a


def down_a_chain(function: str, depth: int, w: Ref, a: Ref) -> Derivative:
    """Returns ∂y/∂x through layers of one unit each, whose biases give every unit the output a.

    A depth of 1 means the first layer of a longer chain, so its output is not called y.
    """
    unit, x, bias = Activation(function), unasked("x"), unasked("b")
    links, received = list[Link](), x
    for layer in range(1, depth + 1):
        z = unasked(f"z{subscript(layer)}")
        output = unasked("y" if layer == depth > 1 else f"h{subscript(layer)}")
        links += [Link(z, w * received + bias), Link(output, unit.of(z), unit.slope)]
        received = output
    unstated = [Link(x, a), Link(bias, net_input_for(function, a) - w * a)]
    note = f"The input x and every output, up to the last one y, are taken as {a.symbol}. The bias b makes that so."
    if depth == 1:
        note = f"This is the first layer alone. Its input x and its output h₁ are taken as {a.symbol}. Its bias is b."
    return Derivative(received, x, links=links, unstated=unstated, note=note)


def of_a_function(symbol: str, function: Formula, point: Mapping[str, Ref], by: Ref) -> Derivative:
    """Returns the derivative of a function.

    Each bracket that holds the variable gets a letter, so that the chain rule has its factors.
    """
    taken = {ref.symbol for ref in point.values()}
    letters = [letter for letter in "uvsrq" if letter not in taken]
    brackets: dict[str, Link] = {}

    def with_a_letter(node: Formula) -> Formula | None:
        if isinstance(node, Named):  # it is written as a whole
            return node
        if not isinstance(node, Power | Call) or isinstance(node.parts[0], Ref) or by.id not in node.parts[0].needs:
            return None
        key = shape(node.parts[0])
        if key not in brackets:
            inside = rewritten(node.parts[0], with_a_letter)
            if not letters:
                return with_parts(node, [inside, *node.parts[1:]])
            brackets[key] = Link(unasked(letters.pop(0)), inside)
        return with_parts(node, [brackets[key].value, *node.parts[1:]])

    whole = Link(unasked(symbol), rewritten(substitute(function, point), with_a_letter))
    return Derivative(whole.value, by, links=[*brackets.values(), whole])


def of_a_line(w: Ref, samples: Sequence[tuple[Ref, Ref]], *, mean: bool) -> Derivative:
    """Returns the derivative of the half-squared loss of y = wx. Each of the samples is an input and a target."""
    links, each = list[Link](), list[Ref]()
    for x, t in samples:
        y, loss = (unasked(letter + x.symbol[1:]) for letter in "yL")
        links += [Link(y, w * x), Link(loss, losses.loss("half-squared", [losses.Output(y, t, Decimal(0))])[0])]
        each.append(loss)
    if len(each) > 1:
        links.append(Link(unasked("J"), pool(each, mean=mean)[0]))
    return Derivative(links[-1].value, w, links=links)


def with_a_penalty(penalty: Penalty, weights: Sequence[Ref], w: Ref, value: Decimal, slope: Ref) -> Derivative:
    """Returns the derivative of J = L + penalty, where the question gives only L's `slope` at the weight's `value`."""
    loss, objective = unasked("L"), unasked("J")
    links = [
        Link(loss, slope * (w - Const(value) if value > 0 else w + Const(-value))),
        Link(objective, penalty.on_loss((loss, []), weights, [])[0]),
    ]
    note = "The question gives only the slope of L. So here L is a straight line with that slope, and it starts at 0."
    return Derivative(objective, w, links=links, note=note)


def unasked(symbol: str) -> Ref:
    """Returns a name for a value that is not on the sheet. Its id has a space, which no step's id has."""
    return Ref(f"unasked {symbol}", symbol)
