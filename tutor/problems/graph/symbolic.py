"""A graph with no values. Each gradient is answered by a formula, in any of the graph's names."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from tutor.engine.algebra.answer import Expression, Piece, add_formula, symbolic, written_out
from tutor.engine.algebra.points import kinks as kinks_in
from tutor.engine.algebra.space import Space
from tutor.engine.algebra.tidying import tidied
from tutor.engine.algebra.tokens import Name
from tutor.engine.formula import Call, Const, Named, Product, Ref, total
from tutor.engine.spelling import LONGEST
from tutor.engine.symbols import as_new
from tutor.engine.worksheet import Worksheet
from tutor.errors import InputError
from tutor.problems.graph import question
from tutor.problems.graph.gradients import Use, idea_for, mistakes_in
from tutor.problems.graph.nodes import Node, Structure
from tutor.problems.graph.operations import operands, operations
from tutor.problems.graph.slopes import Kinks, routes
from tutor.problems.updates import descend
from tutor.words import listed

MOST_NAMES = 40
MOST_KINKS = 8  # the points must cover every mixture of their sides
_MOST_OPERATIONS = 60  # in one equation
_GIVE_VALUES = "Give values, and the answers will be numbers."
_ONLY_WITH_NUMBERS = ("relu-zero-confused", "square-sign")  # slips at a corner, and with a negative number
_ETA = Ref("eta#", "η")


class Formulas:
    """Adds the backward pass to a sheet. No equation is split, so the answers use only the question's own names."""

    def __init__(self, sheet: Worksheet, structure: Structure, kinks: Kinks, *, has_a_rate: bool) -> None:
        """With `has_a_rate`, the learning rate η is one more name."""
        _check_size(structure)
        if kinks.tie == "shared":
            raise InputError(f"tie: a formula can't share a gradient between equal values. {_GIVE_VALUES}")
        self.sheet, self.structure, self.kinks = sheet, structure, kinks
        self.gradients: dict[str, Ref] = {}
        self._equations = _in_working_order(structure)
        self._output = structure.ref(structure.output.name)
        self._pieces: dict[str, list[Piece]] = {}  # by the id of a gradient
        names = [Name(structure.ref(name)) for name in structure.inputs]
        names += [Name(structure.ref(each.name), each.formula) for each in self._equations]
        if has_a_rate and structure.vocabulary.find("η"):
            raise InputError("eta is missing, and η can't stand for it, as it is a name in the equations")
        if has_a_rate:
            names.append(Name(_ETA, positive=True))
        self.space = Space(*names)
        if len(kinks_in(each.formula for each in self._equations)) > MOST_KINKS:
            raise InputError(f"equations: formulas can have {MOST_KINKS} ReLUs and the like at most. {_GIVE_VALUES}")

    def backward(self) -> None:
        uses: dict[str, list[Use]] = {name: [] for name in self.space.names}
        for equation in reversed(self._equations):
            own = self.structure.ref(equation.name)
            if own is not self._output:
                self._gradient(own, uses[own.id])
            if own is self._output or uses[own.id]:
                found = list(routes(equation.formula, own, self.kinks))
                for name, slopes in reversed(found):
                    uses[name].insert(0, Use(own, self.gradients.get(own.id), slopes))
        for name in self.structure.inputs:
            self._gradient(self.structure.ref(name), uses[name])

    def update(self, name: str, rate: Decimal | None) -> Ref:
        """Adds the rule of gradient descent, with a number for the learning rate or else with η."""
        old, gradient = self.structure.ref(name), self.gradients[name]
        eta = Const(rate, f"{rate:f}") if rate else _ETA
        rule, mistakes = descend(old, eta, gradient)
        return add_formula(
            self.sheet,
            f"new.{name}",
            as_new(old.symbol),
            f"The value of {old.symbol} after the update",
            "new-w",
            rule,
            *mistakes,
            answer=Expression(self.space, takes_primes=True, pieces=self._pieces[gradient.id]),
            clues=[
                f"The new value is {self.space.write(old - eta * Ref('', f'({gradient.symbol})'))}.",
                self._known([gradient]),
            ],
            stage="Update",
        )

    def _gradient(self, value: Ref, uses: Sequence[Use]) -> None:
        output, id = self._output, f"grad.{value.id}"
        rule = total(use.term() for use in uses)
        arriving = list(dict.fromkeys(use.upstream for use in uses if use.upstream))
        self._pieces[id] = [*self._pieces_of(uses), *(piece for each in arriving for piece in self._pieces[each.id])]
        answer = Expression(self.space, takes_primes=not self._is_a_bare_slope(uses), pieces=self._pieces[id])
        mistakes = mistakes_in(uses, value)
        self.gradients[value.id] = add_formula(
            self.sheet,
            id,
            f"∂{output.symbol}/∂{value.symbol}",
            f"How {output.symbol} changes with {value.symbol}",
            idea_for(uses),
            rule,
            *(each for each in mistakes if each.id not in _ONLY_WITH_NUMBERS),
            answer=answer,
            clues=self._clues(value, uses, arriving),
            stage="Backward pass",
        )
        if len(symbolic(self.sheet.steps[id]).text) > LONGEST:
            name = self.gradients[value.id].symbol
            raise InputError(f"equations: the formula for {name} has over {LONGEST} characters. {_GIVE_VALUES}")

    def _is_a_bare_slope(self, uses: Sequence[Use]) -> bool:
        """Returns whether the gradient is just one function's slope.

        For y = σ(z), the answer σ′(z) would only restate the question.
        """
        last = next(each.formula for each in self._equations if each.name == self._output.id)
        is_one_function = isinstance(last, Named | Call) and all(isinstance(each, Ref) for each in operands(last))
        return is_one_function and all(use.upstream is None for use in uses)

    def _pieces_of(self, uses: Sequence[Use]) -> Iterator[Piece]:
        for use in uses:
            if len(uses) > 1:
                path = "the direct path" if use.node is self._output else f"a path through {use.node.symbol}"
                yield Piece(written_out(self.sheet, self.space, use.term()), path)
            for factor in use.slopes:
                if factor.title:
                    yield Piece(tidied(factor.formula), f"the slope of the {factor.title}", is_a_factor=True)
            if (local := tidied(Product(*(factor.formula for factor in use.slopes)))).needs:
                yield Piece(local, f"the local slope at {use.node.symbol}", is_a_factor=True)

    def _clues(self, value: Ref, uses: Sequence[Use], arriving: Sequence[Ref]) -> list[str]:
        if not uses:
            return [f"No path leads from {value.symbol} to {self._output.symbol}."]
        users = {use.node.id: use for use in uses}
        stated = [question.written(each) for each in self._equations if each.name in users]
        said = f"Differentiate {listed(stated)} with respect to {value.symbol}."
        if not arriving:
            return [said]
        links = [
            f"{f'({use.upstream.symbol})' if use.upstream else ''}(∂{use.node.symbol}/∂{value.symbol})"
            for use in users.values()
        ]
        return [said, f"By the chain rule, you need {' + '.join(links)}. {self._known(arriving)}"]

    def _known(self, gradients: Sequence[Ref]) -> str:
        found = [f"{each.symbol} = {symbolic(self.sheet.steps[each.id]).text}" for each in gradients]
        return f"Here {listed(found)}."


def unsplit(structure: Structure) -> Structure:
    """Returns the structure with one node for each whole equation."""
    return replace(structure, nodes=_in_working_order(structure))


def stated(sheet: Worksheet, structure: Structure) -> str:
    """Returns the question's equations, and says how to write the slope of any corner in them."""
    whole = unsplit(structure)
    used = question.functions_in(whole)
    setting = question.equations_stated(sheet, whole)
    if used & {"ReLU", "max", "min"}:
        setting += " A bracket such as [u > 0] is 1 if it is true, and 0 if not."
    if "step" in used:
        setting += " Take the slope of step as 0."
    return setting


def _in_working_order(structure: Structure) -> list[Node]:
    whole = {equation.name: equation for equation in structure.equations}
    return [whole[node.name] for node in structure.nodes if node.name in whole]


def _check_size(structure: Structure) -> None:
    if not structure.inputs:
        raise InputError("equations: they have no input, so there is no gradient to find")
    if (count := len(structure.inputs) + len(structure.equations)) > MOST_NAMES:
        raise InputError(f"equations: formulas can have {MOST_NAMES} names, and these have {count:,}. {_GIVE_VALUES}")
    for equation in structure.equations:
        if sum(1 for _ in operations(equation.formula)) > _MOST_OPERATIONS:
            raise InputError(f"{equation.place}: it is too long for a formula. Write it as several equations.")
