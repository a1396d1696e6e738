"""Stems about the size of a network."""

from collections.abc import Sequence

from tutor.practice.exam.prose.needs import Needs, Sentences, prose
from tutor.problems.count import Count, bias_rule, title
from tutor.topics.parameters.shapes import Shapes
from tutor.topics.parameters.width import Width
from tutor.words import counted, listed


def _layers(sizes: Sequence[int], needs: Needs, unknown: str = "") -> str:
    """Describes only the layers whose sizes matter. `unknown` stands for the size of the first hidden layer."""
    depth = len(sizes) - 1
    needed = [layer for layer in range(depth + 1) if needs(f"size.{layer}") or (unknown and layer == 1)]
    for layer in needed:
        needs.told(f"size.{layer}")
    if needed[:depth] == list(range(depth)) or needed == list(range(1, depth + 1)):
        return f"Consider a fully connected network with {_in_order(sizes, needed, unknown)}."
    parts = [f"the {title(layer, depth)} layer has {counted(sizes[layer], 'unit')}" for layer in needed]
    # The depth matters only in telling which hidden layer feeds the outputs.
    how_deep = f"with {counted(depth - 1, 'hidden layer')}, " if depth in needed else ""
    return f"Consider a fully connected network {how_deep}in which {listed(parts)}."


def _in_order(sizes: Sequence[int], needed: Sequence[int], unknown: str) -> str:
    """Lists the sizes of all the hidden layers, with the inputs and the outputs if they are needed."""
    depth = len(sizes) - 1
    hidden = [unknown if unknown and layer == 1 else str(sizes[layer]) for layer in range(1, depth)]
    parts = []
    if 0 in needed:
        parts.append(counted(sizes[0], "input"))
    if hidden:
        noun = "hidden layers" if len(hidden) > 1 else "a hidden layer"
        parts.append(f"{noun} of {listed(hidden)} units")
    if depth in needed:
        parts.append(counted(sizes[-1], "output unit"))
    if len(parts) == 1:
        return parts[0]
    last_joint = ", and " if len(hidden) > 1 else " and "  # several hidden sizes have an "and" of their own
    return ", ".join(parts[:-1]) + last_joint + parts[-1]


@prose.register
def _count(count: Count, needs: Needs) -> Sentences:
    yield _layers(count.sizes, needs)
    if not needs.asks("weights*", "connections"):
        yield f"{bias_rule(count.bias)}."


@prose.register
def _width(width: Width, needs: Needs) -> Sentences:
    yield _layers(width.sizes, needs, unknown="n₁")
    yield needs.say(f"{bias_rule(width.bias)}, and there are {{total#}} trainable parameters in all.")


@prose.register
def _shapes(shapes: Shapes, needs: Needs) -> Sentences:
    yield _layers(shapes.sizes, needs)
    yield (
        "A layer with the weights W and the biases b has the net inputs Z = AWᵀ + 1bᵀ, "
        "where A has a row for each sample and 1 is a column of ones."
    )
    yield needs.say("A batch has {samples#} samples.")
