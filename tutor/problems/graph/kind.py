"""The keys of a graph problem, and the order in which its working is built."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache, lru_cache, partial
from typing import Annotated, Literal, Self

from msgspec import Meta, field
from msgspec.structs import replace

from tutor.engine.formula import Ref
from tutor.engine.numbers import show
from tutor.engine.symbols import as_new
from tutor.engine.worksheet import Options, Worksheet
from tutor.errors import InputError, printable, quoted
from tutor.problems.givens import MOST_NAMED, Num, Unused, give, learning_rate, named, rate, step_id
from tutor.problems.graph import question
from tutor.problems.graph.arrays.shapes import Given, Shape, shape_and_entries
from tutor.problems.graph.equations import read_equations
from tutor.problems.graph.figure import circuit
from tutor.problems.graph.ids import id_for
from tutor.problems.graph.nodes import Structure
from tutor.problems.graph.passes import Pass, Passes, fill_in_spare_gradients
from tutor.problems.graph.slopes import Kinks, Tie
from tutor.problems.optimisers import Optimised, Optimiser, Parameter, Place
from tutor.words import in_words, listed, listed_briefly

_STEPS_PER_NODE = 4  # at most: its value, its gradient, and a weight's gradient and new value
_read_once = lru_cache(maxsize=4)(read_equations)  # checking a file and building it both need its structure


class Graph(Optimised, tag="graph"):
    equations: list[str]
    values: Mapping[str, Given] | None = None
    train: list[str] | str = field(default_factory=list)
    eta: Num | None = None
    steps: Annotated[int, Meta(ge=1)] = 1
    loss_after: bool = False
    relu_at_zero: Literal[0, 1] = 0
    abs_at_zero: Literal[0, 1, -1] = 0
    tie: Tie = "first"

    def topic(self) -> str:
        return "graphs"

    def structure(self) -> Structure:
        if self.values is None:
            return _read_once(tuple(self.equations), None)
        has_arrays = any(isinstance(value, list) for value in self.values.values())
        shapes = tuple(shape for shape, _ in self._given()) if has_arrays else ()
        return _read_once(tuple(self.equations), tuple(self.values), shapes)

    def _given(self) -> list[tuple[Shape, list[Num]]]:
        return [shape_and_entries(value, f"values {printable(name)}") for name, value in (self.values or {}).items()]

    @property
    def asked(self) -> list[str]:
        """The id of a vector or a matrix, such as grad.W, stands for all its entries."""
        structure, ids = self.structure(), []
        for written in super().asked:
            head, at, time = id_for(structure, written.strip()).partition("@")
            name = head.rpartition(".")[2]
            ids += [head.removesuffix(name) + entry + at + time for entry in structure.entries(name)]
        return ids

    def is_usual(self) -> bool:
        return self.kinks == Kinks()

    @property
    def kinks(self) -> Kinks:
        return Kinks(self.relu_at_zero, self.abs_at_zero, self.tie)

    def other_conventions(self, steps: Collection[str]) -> Iterator[tuple[str, Self]]:
        if self.values is None:
            return
        sheet = Worksheet(_STEPS_PER_NODE)
        met = set(question.kinks_met(sheet, self.structure(), self._work(sheet)[0]))
        if "ReLU" in met:
            slope = 1 - self.relu_at_zero
            yield f"a slope of {slope} for a ReLU at 0", replace(self, relu_at_zero=slope)
        if "abs" in met:
            for slope in (0, 1, -1):
                if slope != self.abs_at_zero:
                    yield f"a slope of {slope} for |z| at 0".replace("-", "−"), replace(self, abs_at_zero=slope)
        if met & {"max", "min"}:
            for tie, words in question.TIES.items():
                if tie != self.tie:
                    yield f"the rule that, between equal values, {words}", replace(self, tie=tie)
        yield from self.other_optimiser_conventions()

    def unused(self) -> Iterator[Unused]:
        if not self.train:
            for key in self.changed("eta", "steps", "loss_after"):
                remedy = f'List the values to update, as in train = ["w"], or remove {key}.'
                yield Unused(key, "nothing is trained", remedy, refused=True)
        yield from self.unused_by_the_optimiser(has_updates=bool(self.train))

    def build(self) -> Worksheet:
        if self.values is None:
            return self._in_formulas()
        sheet = Worksheet(_STEPS_PER_NODE)
        passes, final, optimiser = self._work(sheet)
        self.pose(sheet, [ref.id for ref in final])
        if self.train and not self.ask:
            fill_in_spare_gradients(sheet, passes)
        self._word(sheet, passes, optimiser)
        worked = {step.id for step in sheet.covered}
        sheet.figure = cache(lambda scene: circuit(self.structure(), passes[scene].values, worked, scene + 1))
        return sheet

    def _in_formulas(self) -> Worksheet:
        from tutor.problems.graph import symbolic

        if keys := self.changed("steps", "loss_after", "optimiser"):
            raise InputError(f"values is missing, and {keys[0]} needs them. With no values, each answer is a formula.")
        sheet = Worksheet()
        structure, trained = self.structure(), self._trained()
        sheet.id_for = partial(id_for, structure)
        eta = None if self.eta is None else learning_rate(self.eta)
        formulas = symbolic.Formulas(sheet, structure, self.kinks, has_a_rate=bool(trained) and eta is None)
        formulas.backward()
        updates = [formulas.update(name, eta).id for name in trained]
        self.pose(sheet, updates or [formulas.gradients[name].id for name in structure.inputs])
        sheet.setting = symbolic.stated(sheet, structure)
        if trained:
            stated = "η" if eta is None else f"η = {show(eta)}"
            sheet.setting += f" Gradient descent on {structure.output.symbol} has the learning rate {stated}."
        sheet.task = f"Find {'formulas' if len(sheet.ask) > 1 else 'a formula'} for {named(sheet)}."
        figure = circuit(symbolic.unsplit(structure), {}, {step.id for step in sheet.covered})
        sheet.figure = lambda _: figure
        return sheet

    def _work(self, sheet: Worksheet) -> tuple[list[Pass], list[Ref], Optimiser | None]:
        """Adds every pass, and returns the passes, the final answer and any optimiser.

        The final answer is the gradients of the values, or what the training leaves.
        """
        structure, trained = self.structure(), self._trained()
        sheet.id_for = partial(id_for, structure)
        sheet.check_size(self.steps * (len(structure.nodes) + len(structure.backward_order) + len(trained)))
        builder = Passes(sheet, structure, self.kinks, has_several_steps=self.steps > 1)
        numbers = [entry for _, entries in self._given() for entry in entries]
        point = {
            name: give(sheet, f"given.{name}", structure.symbol(name), value, f"values {name}")
            for name, value in zip(structure.inputs, numbers, strict=True)
        }
        if structure.gives_an_array:
            sweep = builder.forward(point, 1)
            return [sweep], [sweep.values[name] for name in structure.results], None
        eta = rate(sheet, self.eta) if trained and self.eta is not None else None
        optimiser = self.optimiser_on(sheet, eta) if eta else None
        passes, final = list[Pass](), list[Ref]()
        steps = self.steps if eta else 1
        for time in range(1, steps + 1):
            parameters = [Parameter(name, point[name]) for name in trained]
            ahead = _look_ahead(builder, optimiser, parameters, time) if optimiser else {}
            passes.append(sweep := builder.forward(point | ahead, time))
            builder.backward(sweep)
            if optimiser:
                moved = _update(builder, sweep, parameters, optimiser)
                point, final = point | moved, list(moved.values())
            else:
                final = [sweep.gradients[name] for name in trained or structure.inputs]
        if eta and self.loss_after:
            passes.append(builder.forward(point, self.steps + 1, "After the update"))
        if not final or (eta and self.loss_after):
            final.append(passes[-1].values[structure.output.name])
        return passes, final, optimiser

    def _trained(self) -> list[str]:
        structure, found = self.structure(), []
        inputs = set(structure.inputs)
        for written in self.train.replace(",", " ").split() if isinstance(self.train, str) else self.train:
            name = structure.vocabulary.find(written)
            if name is None:
                hint = structure.vocabulary.suggestion(written)
                raise InputError(f"train: {quoted(written)} is not one of the values.{hint}")
            if not inputs.issuperset(structure.entries(name)):
                raise InputError(f"train: {name} comes from an equation. Only a name in values can be updated.")
            found += structure.entries(name)
        if found and structure.gives_an_array:
            raise InputError("train: the last equation must give a single number, such as a loss. Add one.")
        if found and self.eta is None and self.values is not None:
            raise InputError("eta is missing, and train needs a learning rate")
        return list(dict.fromkeys(found))

    def _word(self, sheet: Worksheet, passes: list[Pass], optimiser: Optimiser | None) -> None:
        structure, trained = self.structure(), self._trained()
        sheet.setting = question.equations_stated(sheet, structure)
        sheet.setting += question.values_stated(sheet, structure)
        sheet.setting += question.rules_stated(sheet, structure, passes, self.kinks)
        if optimiser:
            symbols = list(map(structure.symbol, trained))
            updated = listed_briefly(symbols, 12) if len(symbols) > 12 else listed(symbols)
            sheet.setting += (
                f" Take {in_words(self.steps, 'step')} of gradient descent on {structure.output.symbol}, "
                f"with the learning rate {sheet.state(optimiser.eta)}, to update {updated}. {optimiser.stated()}"
            ).rstrip()
        self.mention_unused(sheet)
        sheet.task = f"Find {self._wanted(sheet)}."

    def _wanted(self, sheet: Worksheet) -> str:
        output = self.structure().output.symbol
        if self.ask or len(sheet.ask) <= MOST_NAMED or self.structure().gives_an_array:
            return named(sheet)
        if not self.train:
            return f"the gradient of {output} for each of these values"
        if self.loss_after:
            return f"their new values, and then the new value of {output}"
        return "their new values"


def _look_ahead(builder: Passes, optimiser: Optimiser, parameters: list[Parameter], time: int) -> dict[str, Ref]:
    """Returns the values that a pass starts from. Only Nesterov's differ from the values as they stand."""
    place = Place(time, builder.stage("Look-ahead", time), scene=time - 1)
    return {each.id: Ref(optimiser.look_ahead(each, place).id, each.value.symbol) for each in parameters}


def _update(builder: Passes, sweep: Pass, parameters: list[Parameter], optimiser: Optimiser) -> dict[str, Ref]:
    """Adds the new value of each trained name.

    Each is returned under its old symbol, as it is now the current value.
    """
    moved, stage = {}, builder.stage("Update", sweep.time)
    place = Place(sweep.time, stage, scene=sweep.time - 1)
    for parameter in parameters:
        name, old = parameter
        id = step_id(f"new.{name}", time=sweep.time)
        formula, mistakes, idea = optimiser.update(parameter, sweep.gradients[name], place)
        meaning = f"The value of {old.symbol} after the update"
        options = Options(stage=stage, scene=sweep.time - 1, replaces=old.id)
        builder.sheet.step(id, as_new(old.symbol), meaning, idea, formula, *mistakes, **options)
        moved[name] = Ref(id, old.symbol)
    return moved
