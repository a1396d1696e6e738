"""Adds a graph's steps to a sheet: the values forward, and then the gradients back."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial

from tutor.engine.derivatives import Derivative
from tutor.engine.formula import Named, Ref
from tutor.engine.worksheet import LazyMistakes, Step, Worksheet
from tutor.errors import InputError
from tutor.problems.activations import Activation
from tutor.problems.givens import step_id
from tutor.problems.graph import faults
from tutor.problems.graph.forward_mistakes import mistakes_forward
from tutor.problems.graph.gradients import Use, gradient, idea_for, mistakes_in
from tutor.problems.graph.nodes import Node, Structure
from tutor.problems.graph.operations import with_values
from tutor.problems.graph.slopes import Kinks, routes

_LONGEST_IN_A_MEANING = 32  # characters


@dataclass
class Pass:
    """One trip through the graph, by name. The pass that only finds the loss after an update has no gradients."""

    time: int  # counts from 1, and the scene of its steps is time − 1
    values: dict[str, Ref]
    gradients: dict[str, Ref] = field(default_factory=dict)


@dataclass
class Passes:
    sheet: Worksheet
    structure: Structure
    kinks: Kinks
    has_several_steps: bool  # if so, each stage says which step of descent it belongs to

    def stage(self, name: str, time: int) -> str:
        return f"{name}, step {time}" if self.has_several_steps else name

    def forward(self, inputs: Mapping[str, Ref], time: int, stage: str = "") -> Pass:
        sweep = Pass(time, dict(inputs))
        stage = stage or self.stage("Forward pass", time)
        for node in self.structure.nodes:
            formula = self.kinks.built_into(with_values(node.formula, sweep.values))
            meaning = _meaning(node)
            mistakes = LazyMistakes(partial(mistakes_forward, formula))
            step = Step(step_id(node.name, time=time), node.symbol, meaning, formula, "graph-value", mistakes)
            step.stage, step.scene = stage, time - 1
            if isinstance(formula, Named) and formula.name == "ReLU" and isinstance(formula.argument, Ref):
                step.slope = Activation("relu", slope_at_zero=self.kinks.relu_at_zero).slope
            try:
                sweep.values[node.name] = self.sheet.add(step)
            except InputError as error:
                raise faults.of_a_value(self.sheet, node, formula, error, time) from None
        return sweep

    def backward(self, sweep: Pass) -> None:
        structure, uses = self.structure, defaultdict[str, list[Use]](list)

        def send_back(node: Node) -> None:
            own, upstream = sweep.values[node.name], sweep.gradients.get(node.name)
            for id, slopes in routes(self.sheet.steps[own.id].formula, own, self.kinks):
                uses[id].append(Use(own, upstream, slopes))

        nodes = {node.name: node for node in structure.nodes}
        send_back(structure.output)
        for name in structure.backward_order:
            own_uses = sorted(uses[sweep.values[name].id], key=lambda use: self.sheet.position[use.node.id])
            sweep.gradients[name] = self._gradient(sweep, name, own_uses)
            if name in nodes and own_uses:
                send_back(nodes[name])

    def _gradient(self, sweep: Pass, name: str, uses: list[Use]) -> Ref:
        value, output = sweep.values[name], sweep.values[self.structure.output.name]
        step = Step(
            step_id(f"grad.{name}", time=sweep.time),
            f"∂{output.symbol}/∂{value.symbol}",
            f"How {output.symbol} changes with {value.symbol}",
            gradient(uses),
            idea_for(uses),
            LazyMistakes(partial(mistakes_in, uses, value)),
            stage=self.stage("Backward pass", sweep.time),
            scene=sweep.time - 1,
        )
        try:
            ref = self.sheet.add(step)
        except InputError as error:
            raise faults.of_a_slope(self.sheet, self.structure, name, uses, error, sweep.time) from None
        self.sheet.differentiates(ref, Derivative, output, value)
        return ref


def fill_in_spare_gradients(sheet: Worksheet, passes: Iterable[Pass]) -> None:
    """Marks the gradients that no update uses, such as the target's, so that a drill does not ask for them."""
    needed = set(sheet.behind(sheet.ask))
    for step in (sheet.steps[ref.id] for sweep in passes for ref in sweep.gradients.values()):
        step.quiet = step not in needed


def _meaning(node: Node) -> str:
    """Returns what a node's step means.

    It includes the formula, which the question of a large graph has no room for.
    """
    written = node.written
    formula = written if len(written) <= _LONGEST_IN_A_MEANING else node.symbol
    return f"The value of {formula}" + (f", a part of {node.part_of}" if node.part_of else "")
