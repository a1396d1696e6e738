"""Takes formulas apart, and makes changed copies of them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache

from tutor.engine.formula import BySign, Call, Const, Formula, Lookup, Named, Neg, Product, Quotient, Ref, Sum


def terms(formula: Formula) -> list[Formula]:
    """Returns the terms of a sum, each with its sign. Any other formula is its own one term."""
    if not isinstance(formula, Sum):
        return [formula]
    return [term for part in formula.parts for term in terms(part)]


def factors(formula: Formula) -> list[Formula]:
    """Returns the factors of a product. Any other formula is its own one factor."""
    if not isinstance(formula, Product):
        return [formula]
    return [factor for part in formula.parts for factor in factors(part)]


def in_use(formula: Formula, lookup: Lookup) -> Formula:
    """Returns the branch of a conditional that applies. Any other formula is returned as it is."""
    while isinstance(formula, BySign):
        formula = formula.branch(formula.parts[0].evaluate(lookup))
    return formula


def unsigned(formula: Formula) -> Formula:
    while isinstance(formula, Neg):
        formula = formula.parts[0]
    return formula


def written_nodes(formula: Formula, lookup: Lookup) -> Iterator[Formula]:
    """Yields every node that shows when the formula is written out, outermost first."""
    formula = in_use(formula, lookup)
    yield formula
    for part in (formula.argument,) if isinstance(formula, Named) else formula.parts:
        yield from written_nodes(part, lookup)


def nodes(formula: Formula) -> Iterator[Formula]:
    """Yields every node, in every branch, outermost first."""
    yield formula
    for part in formula.parts:
        yield from nodes(part)


def size(formula: Formula) -> int:
    """Counts the nodes. A function's argument counts again, as it is copied apart from the function's body."""
    argument = size(formula.argument) if isinstance(formula, Named) else 0
    return 1 + argument + sum(map(size, formula.parts))


def with_parts(formula: Formula, parts: Sequence[Formula]) -> Formula:
    """Returns the same operation on other operands."""
    if isinstance(formula, Call):
        return Call(formula.name, *parts)
    if isinstance(formula, Named):
        return Named(formula.name, formula.argument, *parts)
    return type(formula)(*parts)


def rewritten(formula: Formula, replacement: Callable[[Formula], Formula | None]) -> Formula:
    """Returns a copy in which each node that has a replacement is replaced. Unchanged branches are shared."""
    if (new := replacement(formula)) is not None:
        return new
    parts = tuple([rewritten(part, replacement) for part in formula.parts])
    if parts == formula.parts:
        return formula
    changed = with_parts(formula, parts)
    if isinstance(changed, Named):
        changed.argument = rewritten(changed.argument, replacement)
    return changed


def substitute(formula: Formula, values: Mapping[str, Formula]) -> Formula:
    """Returns a copy with other formulas in place of some names."""
    return rewritten(formula, lambda node: values.get(node.id) if isinstance(node, Ref) else None)


@lru_cache(maxsize=2048)
def shape(formula: Formula) -> str:
    """Returns a key that is equal for two formulas only if they are built alike."""
    if isinstance(formula, Ref):
        return formula.id
    if isinstance(formula, Const):
        return str(formula.value)
    return f"{type(formula).__name__}{getattr(formula, 'name', '')}({' '.join(map(shape, formula.parts))})"


def with_branches_replaced(formula: Formula, by_shape: Mapping[str, Formula]) -> Formula:
    return rewritten(formula, lambda node: by_shape.get(shape(node)))


def both_changes(right: Formula, one: Formula, other: Formula) -> Formula | None:
    """Returns a formula with the changes that `one` and `other` each make to `right`, or None if they clash."""
    for first, second in ((one, other), (other, one)):
        merged = with_branches_replaced(second, dict(_changes(right, first)))
        if shape(merged) not in (shape(first), shape(second)):
            return merged
    return None


def _changes(right: Formula, wrong: Formula) -> Iterator[tuple[str, Formula]]:
    """Yields the smallest branches of `right` that were replaced to make `wrong`, each with its replacement."""
    for pieces_of, nothing in ((terms, 0), (factors, 1)):
        before, after = ({shape(piece) for piece in pieces_of(formula)} for formula in (right, wrong))
        if after < before:  # to leave a term out is to make it 0, and to leave a factor out is to make it 1
            yield from ((dropped, Const(nothing)) for dropped in before - after)
            return
    alike = type(right) is type(wrong) and len(right.parts) == len(wrong.parts)
    pairs = zip(right.parts, wrong.parts, strict=False)
    differing = [(old, new) for old, new in pairs if shape(old) != shape(new) and not isinstance(old, Const)]
    if alike and len(differing) == 1 and isinstance(right, Sum | Product | Neg | Quotient):
        yield from _changes(*differing[0])
    elif alike and 1 < len(differing) < len(right.parts):
        yield from ((shape(old), new) for old, new in differing)
    elif isinstance(right, BySign) and isinstance(wrong, BySign):  # both make their change in the same branches
        yield from _changes(right.parts[1], wrong.parts[1])
    elif isinstance(wrong, BySign) and not isinstance(right, Named):
        yield from _changes(right, wrong.parts[1])
    else:
        yield shape(right), wrong
