"""Turns a page's expressions into the engine's formulas.

They are written as Python is, and only parsed as Python: nothing is run. A condition is 1 where it holds, and else 0.
"""

import ast
import operator
from collections.abc import Callable, Mapping, Sequence, Set
from decimal import Decimal
from functools import reduce

from tutor.engine.calculus import derivative
from tutor.engine.formula import FUNCTIONS, BySign, Call, Const, Formula, Named, Ref, largest, smallest
from tutor.engine.trees import substitute
from tutor.practice.lessons.pages import Expression
from tutor.problems.activations import Activation, sigmoid

_OPERATORS: dict[type[ast.AST], Callable[[Formula, Formula], Formula]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
_COMPARISONS: dict[type[ast.AST], tuple[int, int, int]] = {  # the result where the left side is less, equal or more
    ast.Lt: (1, 0, 0),
    ast.LtE: (1, 1, 0),
    ast.Eq: (0, 1, 0),
    ast.NotEq: (1, 0, 1),
    ast.GtE: (0, 1, 1),
    ast.Gt: (0, 0, 1),
}


class Formulas:
    """A page's named values. A name that is defined by a plain number stays a leaf, so that it can be moved."""

    def __init__(self, values: Mapping[str, Expression], from_problem: Set[str], in_problem: Set[str]) -> None:
        """The values `from_problem` are worked out by a problem, whose givens include the values `in_problem`."""
        self._names, self._from_problem = values.keys() | from_problem, from_problem
        self._parsed: dict[str, Formula] = {}
        self._definitions: dict[str, Formula] = {}
        self._sources = {name: {name} for name in values}
        self._sources |= {name: {name, *in_problem} for name in from_problem}
        for name, text in values.items():
            if isinstance(text, str):
                self._definitions[name] = self.parse(text)
                self._sources[name] |= self.sources(self._definitions[name])

    def definition(self, name: str) -> Formula | None:
        return self._definitions.get(name)

    def parse(self, expression: Expression | bool) -> Formula:
        text = str(expression).strip()
        if text not in self._parsed:
            self._parsed[text] = self._formula(ast.parse(text, mode="eval").body)
        return self._parsed[text]

    def sources(self, formula: Formula) -> set[str]:
        """Every name that it depends on, however indirectly."""
        return {source for name in formula.needs for source in self._sources.get(name, ())}

    def in_terms_of(self, formula: Formula, names: Set[str]) -> Formula:
        """The same formula, with each value that depends on one of `names` written out."""
        between = [name for name in formula.needs if name not in names and self._sources.get(name, set()) & names]
        if opaque := set(between) & self._from_problem:
            raise ValueError(f"{min(opaque)} comes from the problem, so it has no formula in {', '.join(names)}")
        return substitute(formula, {name: self.in_terms_of(self._definitions[name], names) for name in between})

    def _formula(self, node: ast.expr) -> Formula:
        match node:
            case ast.Constant(value=bool(truth)):
                return Const(int(truth))
            case ast.Constant(value=int(number) | float(number)):
                return Const(Decimal(str(number)))
            case ast.Name(id=name) if name in self._names:
                return Ref(name, name)
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return -self._formula(operand)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return BySign(self._formula(operand), 0, 1, 0)
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
                return _OPERATORS[type(op)](self._formula(left), self._formula(right))
            case ast.Compare(left=left, ops=ops, comparators=rest):
                return _compared(list(map(self._formula, [left, *rest])), ops)
            case ast.BoolOp(op=op, values=conditions):
                return (smallest if isinstance(op, ast.And) else largest)(list(map(self._formula, conditions)))
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                return BySign(self._formula(test), 0, self._formula(otherwise), self._formula(body))
            case ast.Call(func=ast.Name(id="slope"), args=[of, ast.Name(id=name)]) if name in self._names:
                return derivative(self.in_terms_of(self._formula(of), {name}), name)
            case ast.Call(func=ast.Name(id="at"), args=[of], keywords=keywords):
                changes = {str(each.arg): self._formula(each.value) for each in keywords}
                if changes.keys() <= self._names:
                    return substitute(self.in_terms_of(self._formula(of), changes.keys()), changes)
            case ast.Call(func=ast.Name(id=function), args=arguments):
                return _called(function, list(map(self._formula, arguments)))
        raise ValueError(f"a page can't work out “{ast.unparse(node)}”")


def _compared(sides: Sequence[Formula], comparisons: Sequence[ast.cmpop]) -> Formula:
    """Builds a chain such as 0 < z <= 1, which holds where each of its comparisons does."""
    pairs = zip(sides, sides[1:], comparisons, strict=False)
    return reduce(operator.mul, (BySign(a - b, *_COMPARISONS[type(op)]) for a, b, op in pairs))


def _called(function: str, arguments: Sequence[Formula]) -> Formula:
    match function, arguments:
        case "max", _:
            return largest(arguments)
        case "min", _:
            return smallest(arguments)
        case "sigmoid", [z]:
            return Named("σ", z, sigmoid(z))
        case "relu" | "step", [z]:
            return Activation(function).of(z)
        case _, [argument] if function in FUNCTIONS:
            return Call(function, argument)
    raise ValueError(f"a page has no function {function} of {len(arguments)} values")
