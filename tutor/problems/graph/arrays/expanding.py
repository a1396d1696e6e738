"""Turns an equation in vectors and matrices into one equation for each entry."""

from collections.abc import Mapping
from functools import partial

from tutor.engine.formula import Call, Const, Formula, Named, Neg, Power, Product, Ref, total
from tutor.engine.numbers import subscript
from tutor.engine.trees import factors, size
from tutor.engine.vocabulary import Vocabulary
from tutor.errors import InputError
from tutor.problems.activations import softmax
from tutor.problems.graph.arrays import algebra, signs
from tutor.problems.graph.arrays.algebra import Array, single
from tutor.problems.graph.arrays.shapes import Shape
from tutor.problems.graph.nodes import Node
from tutor.problems.graph.operations import flattened, operands, with_operands

_MOST_WRITTEN = 200_000  # operations and names, in all that is written out; a product of products grows very fast
_PRODUCTS = {
    signs.ENTRYWISE: algebra.entrywise_product,
    signs.DOTTED: algebra.dot_product,
    signs.STARRED: algebra.starred_product,
}


class Expander:
    """Writes equations out entry by entry, and adds each entry to the graph's names."""

    def __init__(self, vocabulary: Vocabulary, given: Mapping[str, Shape]) -> None:
        self._vocabulary, self._written = vocabulary, 0
        self.shapes: dict[str, Shape] = {}
        for name, shape in given.items():
            self._declare(name, shape)

    def expand(self, equation: Node) -> list[Node]:
        """Returns a node for each entry. Every equation that this one uses must have been expanded already."""
        array = self._worked(equation.formula)
        self._declare(equation.name, array.shape)
        return [
            Node(ref.id, ref.symbol, flattened(formula), equation.equation)
            for ref, formula in zip(self._entries(equation.name), array.entries, strict=True)
        ]

    def _declare(self, name: str, shape: Shape) -> None:
        self.shapes[name] = shape
        symbol = self._vocabulary.refs[name].symbol
        if shape.size == 1:
            return
        for entry in shape.names(name):
            indices = entry.split(".")[1:]
            # x₂ reads best, but b₁₂ could be taken for something else, and so could x₂ beside another x2.
            is_plain = shape.is_a_vector and len(symbol) == 1 and not self._vocabulary.find(name + indices[0])
            suffix = subscript(int(indices[0])) if is_plain else f"({','.join(indices)})"
            self._vocabulary.refs[entry] = Ref(entry, symbol + suffix)

    def _entries(self, name: str) -> list[Ref]:
        return [self._vocabulary.refs[entry] for entry in self.shapes[name].names(name)]

    def _worked(self, formula: Formula) -> Array:
        array = self._operation(formula)
        self._written += size(array.entries[0]) * array.shape.size
        if self._written > _MOST_WRITTEN:
            raise InputError("The graph is too large to write out entry by entry. Use smaller matrices.")
        return array

    def _operation(self, formula: Formula) -> Array:
        match formula:
            case Ref(id=name) if name in self.shapes:
                return Array(self.shapes[name], self._entries(name))
            case Ref():
                raise InputError("A sign such as ⊙ or ^T is out of place. Add brackets to show what it acts on.")
            case Product(parts=(Product(parts=(left, Ref(id=sign))), right)) if sign in _PRODUCTS:
                return _PRODUCTS[sign](self._worked(left), self._worked(right))
            case Product(parts=(left, right)):
                return algebra.product(self._worked(left), self._worked(right))
            case Power(parts=(Named(name="norm", argument=inside), Const(value=2))):  # with no root, as 0 has no slope
                return single(_sum_of_squares(self._worked(inside)))
            case Power(parts=(base, power)):
                return self._raised(self._worked(base), power)
            case Named(name=name, argument=inside) if name in signs.FUNCTIONS:
                return _of_all_entries(name, self._worked(inside))
        inside_it = list(map(self._worked, operands(formula)))
        return algebra.entry_by_entry(partial(with_operands, formula), inside_it) if inside_it else single(formula)

    def _raised(self, base: Array, power: Formula) -> Array:
        if isinstance(power, Power) and (signed := self._after_a_sign(base, power.parts[0])):  # as in p[1]^2
            return self._raised(signed, power.parts[1])
        if signed := self._after_a_sign(base, power):
            return signed
        exponent = self._worked(power)
        if base.shape.height == base.shape.width > 1:
            if isinstance(power, Neg):
                raise InputError(f"{signs.NO_INVERSE} For the reciprocal of each entry, write 1/W.")
            raise InputError("A power of a square matrix could mean two things. Write W W, or W ⊙ W.")
        return algebra.entry_by_entry(lambda pair: Power(*pair), [base, exponent])

    def _after_a_sign(self, base: Array, power: Formula) -> Array | None:
        """Returns the result of ^T or [i] if the power stands for one of them, and otherwise None."""
        *numbers, last = factors(power)
        sign = last.id if isinstance(last, Ref) else ""
        if sign == signs.ENTRY:
            return single(base.entry([int(each.value) for each in numbers if isinstance(each, Const)]))
        if sign != signs.TRANSPOSED:
            return None
        if base.shape.size == 1 and self._vocabulary.find("T"):
            raise InputError("Here ^T transposes, and T is also a name. For a power, write ^(T).")
        return base.transposed()


def _of_all_entries(function: str, array: Array) -> Array:
    if function == "softmax":
        if not array.shape.is_a_vector:
            raise InputError(f"A softmax takes a vector, and this is {array.shape.described}.")
        return array._replace(entries=softmax(array.entries))
    if function == "norm":
        return single(Call("sqrt", _sum_of_squares(array)))
    return single(total(array.entries) / array.shape.size if function == "mean" else total(array.entries))


def _sum_of_squares(array: Array) -> Formula:
    return total(entry**2 for entry in array.entries)
