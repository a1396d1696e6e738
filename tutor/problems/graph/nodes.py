"""A graph's structure, with no numbers in it. In its formulas, each name is a Ref whose id is that name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tutor.engine.formula import Formula, Ref
from tutor.engine.notation import in_symbols
from tutor.engine.numbers import ZERO
from tutor.engine.vocabulary import Vocabulary
from tutor.errors import quoted
from tutor.problems.graph.arrays.shapes import Shape, without_indices


class Node(NamedTuple):
    """One step forward: an equation, or a part of one that was too long."""

    name: str  # as in the ids of its steps
    symbol: str
    formula: Formula
    equation: str  # the equation that it comes from, as it was typed
    part_of: str = ""  # for a part, the symbol of that equation

    @property
    def written(self) -> str:
        """Its formula in symbols."""
        return in_symbols(self.formula, lambda _: ZERO)  # it has no bare conditional to settle

    @property
    def place(self) -> str:
        """The words by which an error message names it."""
        return place_of(self.equation)


@dataclass
class Structure:
    inputs: Sequence[str]  # the names that no equation defines
    nodes: Sequence[Node]  # each after all that it uses
    output: Node  # the one that is differentiated
    equations: Sequence[Node]  # whole, and in the order in which they were given
    vocabulary: Vocabulary  # knows every name above, so it can read a formula in them
    shapes: Mapping[str, Shape] = field(default_factory=dict)  # of each name, if any value is a vector or a matrix

    def entries(self, name: str) -> list[str]:
        """Returns the names of its entries. A single number is its own one entry."""
        return self.shapes.get(name, Shape()).names(name)

    @property
    def results(self) -> list[str]:
        """The output or, where the last equation gives a vector or a matrix, all its entries."""
        return self.entries(without_indices(self.output.name)[0])

    @property
    def gives_an_array(self) -> bool:
        """Whether the last equation gives a vector or a matrix. Then there are no gradients to find."""
        return len(self.results) > 1

    def symbol(self, name: str) -> str:
        return self.vocabulary.refs[name].symbol

    def ref(self, name: str) -> Ref:
        return self.vocabulary.refs[name]

    @cached_property
    def consumers(self) -> dict[str, list[Node]]:
        """For each name, the nodes that use it on a path to the output."""
        found: dict[str, list[Node]] = {name: [] for name in self.vocabulary.refs}
        for node in reversed(self.nodes):
            if node is self.output or found[node.name]:
                for name in node.formula.needs:
                    found[name].append(node)
        return {name: nodes[::-1] for name, nodes in found.items()}

    @cached_property
    def backward_order(self) -> list[str]:
        """Every name but the output's, each after all that use it. The inputs come last."""
        return [node.name for node in reversed(self.nodes) if node is not self.output] + list(self.inputs)


def place_of(equation: str) -> str:
    return f"equations: in {quoted(equation)}"
