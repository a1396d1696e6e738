"""The slips that any step can show. Each is a single edit of the step's own formula, so no skill lists them."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from tutor.engine.formula import Const, Formula, Lookup, Named, Neg, Product, Ref, Sum, total
from tutor.engine.numbers import decimals, shorten, show
from tutor.engine.trees import rewritten, substitute, unsigned, with_parts, written_nodes
from tutor.engine.worksheet import Mistake, Step, Worksheet

SLIPS = ("sign-lost", "term-sign", "term-dropped", "digits-swapped", "value-misread", "point-slipped")


def slips(sheet: Worksheet, step: Step, lookup: Lookup, places: int = 3) -> Iterator[Mistake]:
    """Yields a step's slips, likeliest first.

    `places` is how many decimals the learner writes. Raises ArithmeticError if the step has no value.
    """
    if not step.answer.numeric:
        return
    formula = step.formula
    nodes = list(dict.fromkeys(written_nodes(formula, lookup)))
    yield Mistake("sign-lost", -formula)
    yield from _in_the_terms(formula, nodes)
    value = formula.evaluate(lookup)
    for swapped in _digit_swaps(shorten(value, min(places, decimals(value)))):
        yield Mistake("digits-swapped", swapped)
    yield from _misreadings(sheet, step, nodes, lookup)
    yield from _in_the_factors(formula, nodes)
    if decimals(value) or any(decimals(lookup(id)) for id in formula.needs):  # whole numbers have no point to slip
        yield Mistake("point-slipped", formula * 10)
        yield Mistake("point-slipped", formula / 10)


def term_slips(step: Step, lookup: Lookup) -> Iterator[Mistake]:
    """Yields only the slips in which a term of a sum is dropped, or has the wrong sign."""
    return _in_the_terms(step.formula, list(dict.fromkeys(written_nodes(step.formula, lookup))))


def _in_the_terms(formula: Formula, nodes: list[Formula]) -> Iterator[Mistake]:
    for node in nodes:
        if not isinstance(node, Sum):
            continue
        for index, term in enumerate(node.parts):
            before, after = node.parts[:index], node.parts[index + 1 :]
            turned = term.parts[0] if isinstance(term, Neg) else -term
            case = "" if node is nodes[0] else "inside"
            facts = {"term": unsigned(term), "bracket": node}
            yield Mistake("term-sign", _edited(formula, node, Sum(*before, turned, *after)), case, **facts)
            yield Mistake("term-dropped", _edited(formula, node, total([*before, *after])), case, **facts)


def _in_the_factors(formula: Formula, nodes: list[Formula]) -> Iterator[Mistake]:
    for node in nodes:
        if isinstance(node, Product) and len(node.parts) == 2:
            for dropped, kept in (node.parts, node.parts[::-1]):
                if not isinstance(dropped, Product):
                    yield Mistake("term-dropped", _edited(formula, node, kept), "factor", term=dropped)


def _misreadings(sheet: Worksheet, step: Step, nodes: list[Formula], lookup: Lookup) -> Iterator[Mistake]:
    """Yields the slips in which a neighbour is read in place of a value, or a value is copied with digits swapped."""
    for ref in {node.id: node for node in nodes if isinstance(node, Ref)}.values():
        uses = [node for node in nodes if not isinstance(node, Named) and ref in node.parts]
        for id in sheet.neighbours(ref.id, step):
            read = Ref(id, sheet.symbols[id])
            facts = {"wanted": ref.symbol, "read": read.symbol}
            if read.symbol == ref.symbol:  # as where each of several units has its own z
                facts = {"wanted": "this one", "read": f"another {read.symbol}"}
            yield Mistake("value-misread", substitute(step.formula, {ref.id: read}), **facts)
            if len(uses) > 1:  # it may be misread in just one of the places where it is used
                for node in uses:
                    once = with_parts(node, [read if part is ref else part for part in node.parts])
                    yield Mistake("value-misread", _edited(step.formula, node, once), **facts)
        if decimals(value := lookup(ref.id)) <= 4:
            for swapped in _digit_swaps(value):
                copied = substitute(step.formula, {ref.id: swapped})
                yield Mistake("digits-swapped", copied, "copied", wanted=ref.symbol, read=swapped)


def _digit_swaps(value: Decimal) -> Iterator[Const]:
    """Yields the value with each two neighbouring digits swapped. The 0 of 0.25 is not one of its digits."""
    text = list(show(value, 12).replace("−", "-"))
    digits = [] if "e" in text else [at for at, char in enumerate(text) if char.isdigit()]
    for left, right in pairwise(digits[1:] if abs(value) < 1 else digits):
        if text[left] != text[right]:
            swapped = text.copy()
            swapped[left], swapped[right] = text[right], text[left]
            yield Const(Decimal("".join(swapped)))


def _edited(formula: Formula, old: Formula, new: Formula) -> Formula:
    return rewritten(formula, lambda node: new if node is old else None)
