"""Splits an equation that is too long for one step: one with a function or bracket inside another."""

import re
from itertools import count

from tutor.engine.formula import Call, Formula, Named, Power, Product, Quotient, Ref, Sum
from tutor.engine.trees import shape, unsigned
from tutor.engine.vocabulary import Vocabulary
from tutor.problems.graph.nodes import Node
from tutor.problems.graph.operations import operands, operations, replaced, with_operands

_LETTERS = "uvpqrs"


class Splitter:
    """Names the parts u1, u2 and so on, with a letter that the graph does not use, and adds them to its names."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        in_use = {re.sub(r"[\W\d_]", "", name).lower() for name in vocabulary.refs}
        letter = next((letter for letter in _LETTERS if letter not in in_use), _LETTERS[0])
        self._names = (name for number in count(1) if not vocabulary.find(name := f"{letter}{number}"))
        self._known: dict[str, Ref] = {}  # by shape, so that a part which recurs is worked once

    def split(self, equation: Node) -> list[Node]:
        """Returns its parts, if it needs any, and then the equation in terms of them."""
        parts: list[Node] = []

        def named(formula: Formula) -> Ref:
            if (key := shape(formula)) not in self._known:
                self._vocabulary.add(name := next(self._names))
                self._known[key] = self._vocabulary.refs[name]
                parts.append(Node(name, self._known[key].symbol, formula, equation.equation, equation.symbol))
            return self._known[key]

        def without_nesting(operand: Formula) -> Formula:
            """Gives a name to a lone function, as in (u1 − t)².

            If there are several, the whole operand gets the name.
            """
            nested = list(filter(_needs_the_chain_rule, operations(operand)))
            if len(nested) > 1:
                return named(operand)
            return replaced(operand, nested[0], named(nested[0])) if nested else operand

        def shortened(formula: Formula) -> Formula:
            inside = [shortened(operand) for operand in operands(formula)]
            enclosed = _enclosed(with_operands(formula, inside))
            return with_operands(formula, [without_nesting(each) if each in enclosed else each for each in inside])

        whole = equation._replace(formula=shortened(equation.formula))
        return [*parts, whole]


def _enclosed(formula: Formula) -> list[Formula]:
    """Returns the operands that need the chain rule: a function's, a denominator, or a bracket in a product."""
    variable = [operand for operand in operands(formula) if operand.needs]
    match formula:
        case Named() | Call() | Power():
            return variable
        case Quotient() if formula.parts[1].needs:
            return [each for each in variable if each is formula.parts[1] or isinstance(unsigned(each), Sum)]
        case Product() if len(variable) > 1:
            return [each for each in variable if isinstance(unsigned(each), Sum)]
    return []


def _needs_the_chain_rule(formula: Formula) -> bool:
    return bool(_enclosed(formula))
